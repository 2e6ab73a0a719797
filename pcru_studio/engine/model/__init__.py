"""Training, decision-makers, the n-gram model and the modes."""
