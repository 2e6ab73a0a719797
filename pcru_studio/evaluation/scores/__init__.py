"""Comparing systems on held-out rows: `pcru evaluate` and the Scores page."""
