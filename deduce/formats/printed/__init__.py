"""The boards that deduce prints, read back: first as marks at places, and then as clues."""
