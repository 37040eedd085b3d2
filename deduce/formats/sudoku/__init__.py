"""Sudoku as text: lines, framed grids, spreadsheets and pencil marks."""
