"""Other tools' grammars, in the rule language."""
