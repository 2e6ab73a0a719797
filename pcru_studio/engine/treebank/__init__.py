"""Parsing texts into forests: full derivations, or else the maximal partial ones."""
