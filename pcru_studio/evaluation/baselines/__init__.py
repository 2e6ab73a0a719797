"""The four generators of Belz and Kow (2009) that are learned from a corpus alone."""
