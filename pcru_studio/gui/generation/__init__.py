"""The Generation panel: one input in every mode, and the lengths of the modes."""
