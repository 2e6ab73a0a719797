"""The window. Qt appears only in this package; each panel has a folder."""
