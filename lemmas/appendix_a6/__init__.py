"""Appendix A.6, line by line: the generating-function proof of Lemma 4.5."""
