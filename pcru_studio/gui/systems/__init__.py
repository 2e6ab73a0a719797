"""Word alignment, and the path from raw weather files."""
