"""The Generation tab: one input in every mode, and the lengths of the modes."""
