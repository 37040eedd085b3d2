"""The kinds of clue that genres are composed of."""
