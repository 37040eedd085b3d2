"""The tier loop, what-if reasoning, backtracking and pruning."""
