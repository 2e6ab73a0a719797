"""Input to forest: grounding rules, settling their conditions, and pruning dead ends."""
