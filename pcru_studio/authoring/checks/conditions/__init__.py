"""Reasoning about conditions, and making an input that meets them."""
