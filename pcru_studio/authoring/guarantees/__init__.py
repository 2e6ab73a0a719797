"""Guarantees: what no text says, or every text says, decided on each input's forest."""
