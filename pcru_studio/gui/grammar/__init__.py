"""The Grammar tab: an outline, and a map of the generation space."""
