"""Speed of netagg against plain baselines: `python -m benchmarks`."""
