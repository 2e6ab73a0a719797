"""Help for the author of a grammar."""
