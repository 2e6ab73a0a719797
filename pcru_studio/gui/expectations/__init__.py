"""The expectations, in the strip under the editor."""
