"""Techniques for clues that count the cells that they see."""

KINDS = ("sight.Sight",)
