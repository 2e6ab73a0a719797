"""The Scores page: systems on held-out rows, and the rows behind each figure."""
