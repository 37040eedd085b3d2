"""What the families about sums along a line share."""
