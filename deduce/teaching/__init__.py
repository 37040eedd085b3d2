"""Lessons, courses and practice."""
