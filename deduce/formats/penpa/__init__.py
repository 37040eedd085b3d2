"""Penpa+ links. A link is a drawing: the printed board is written, and read by clue kind."""
