"""What is done with a puzzle of any genre: reading it, modelling it, and changing its clues."""
