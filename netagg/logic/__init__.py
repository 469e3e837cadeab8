"""Statements, their translation to SMT-LIB, the proof kernel and the solvers."""
