"""Tools for a grammar's author: checks, editing, suggestions, drafting and conversion."""
