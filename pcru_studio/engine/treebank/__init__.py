"""Sentence to forest: full derivations, or else the maximal partial ones."""
