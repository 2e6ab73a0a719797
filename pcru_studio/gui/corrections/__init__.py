"""Correcting a generated text in place."""
