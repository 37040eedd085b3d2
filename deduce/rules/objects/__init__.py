"""Techniques for objects that keep out of each other's way, such as stars and lamps."""

KINDS = ("objects.Spacing",)
