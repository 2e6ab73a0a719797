"""The Corpus tab: sentences and their derivations, coverage, suggestions and changes."""
