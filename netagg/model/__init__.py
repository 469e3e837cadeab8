"""The system that the paper studies: networks, losses and learners."""
