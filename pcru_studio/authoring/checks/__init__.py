"""The checks that need the whole grammar, a file for each."""
