"""The pages that close the gap between grammar and corpus."""
