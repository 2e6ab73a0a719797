"""The Training panel: what to train on, and the probabilities that come out."""
