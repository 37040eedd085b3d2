"""One file for each genre, named after its id. `base` says what such a file provides."""
