"""Running jobs in worker processes, and keeping their results. Nothing here knows a grammar."""
