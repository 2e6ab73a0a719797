"""Rows, their file formats, records and their readers, and tokens."""
