"""The checks of a grammar against a corpus."""
