"""Techniques that compare a band of lines with irregular regions, or count its wide cells."""

KINDS = ("leftovers.Leftovers",)
