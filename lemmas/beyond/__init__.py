"""Our own results, kept apart from the paper's."""
