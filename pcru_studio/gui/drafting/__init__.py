"""Making rules from a corpus: the wizard, the chunker, and a rule from chosen words."""
