"""Techniques for black and white cells: small patterns, the border, and staying connected."""

KINDS = ("shading.Colouring", "shading.Connected")
