"""A machine audit of "Optimal Lower Bounds for Networked Information Aggregation"."""
