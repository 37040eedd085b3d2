"""What genres share in making random solutions. Thinning their clues is in `generating`."""
