"""Techniques for rules on which digits some cells hold: odd and even, renbans, quadruples."""

KINDS = ("contents.Quadruple", "contents.Renban", "contents.Restricted")
