"""A report of a generator, as one HTML file."""
