"""Importing other tools' grammars, from the File menu."""
