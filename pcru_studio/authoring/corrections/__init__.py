"""Corrections: edits to the rules that are made from a generated text."""
