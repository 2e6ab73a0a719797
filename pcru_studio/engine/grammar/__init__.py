"""Terms, types and rules, as frozen values."""
