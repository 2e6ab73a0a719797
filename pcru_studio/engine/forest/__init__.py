"""One packed forest, and a file for each algorithm on it."""
