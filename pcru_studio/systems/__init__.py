"""Saving and loading trained systems."""
