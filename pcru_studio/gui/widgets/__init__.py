"""Parts that any panel may use. They know nothing of the session."""
