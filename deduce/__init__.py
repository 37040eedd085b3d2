"""Solve logic puzzles the way an expert does, and explain every step."""

__version__ = "1.0.0"
