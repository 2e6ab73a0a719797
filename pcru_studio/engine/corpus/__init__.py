"""Corpus files, their rows, and the tokens of their texts."""
