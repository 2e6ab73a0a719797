"""Drafting a grammar from pairs of data and text. Nothing here knows a domain or a language."""
