"""The Training tab: what to train on, and the probabilities that come out."""
