"""Widgets that any panel may use, which know nothing of the session."""
