"""Property tests: every technique is judged by a brute force that shares nothing with it."""
