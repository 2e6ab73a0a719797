"""The project file, and the grammar, corpora and models that it names."""
