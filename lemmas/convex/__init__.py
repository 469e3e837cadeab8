"""Section 5 and appendix B: learning with a convex loss on Gaussian variables."""
