"""Parsing the rule language into a grammar, with a source map."""
