"""Text to grammar, with a source map."""
