"""Proofreading: the patterns of a generator's sentences, their flags, and verdicts on them."""
