"""The smallest edits that would let a grammar derive more of a corpus."""
