"""Booklets and single pictures, to print or to publish."""
