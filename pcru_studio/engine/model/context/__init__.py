"""A decision-maker that reads context: a log-linear choice among the applicable rules."""
