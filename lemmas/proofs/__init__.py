"""Kernel proofs, apart from the statements that a referee reads."""
