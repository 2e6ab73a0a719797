"""Training, saving and loading any of the systems."""
