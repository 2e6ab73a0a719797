"""Computing the value of an expression for a record, and writing it in a language."""
