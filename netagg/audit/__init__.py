"""Claims, the ways to check one, verdicts and the runner."""
