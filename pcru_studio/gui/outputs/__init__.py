"""The Outputs page: every text, and the patterns among them."""
