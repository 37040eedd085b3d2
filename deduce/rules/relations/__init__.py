"""Techniques for rules that tie two nearby cells: corners, consecutive digits and Kropki dots."""

KINDS = ("relations.Relation",)
