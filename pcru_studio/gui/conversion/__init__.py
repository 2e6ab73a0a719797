"""File > Import."""
