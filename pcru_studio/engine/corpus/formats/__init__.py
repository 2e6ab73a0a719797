"""A module for each corpus format. Each turns a file into a `Table` of text cells."""
