"""Inputs and texts in plain words, for someone who will never read a rule."""
