"""Input to forest: grounding rules, pruning dead ends, and writing out the words."""
