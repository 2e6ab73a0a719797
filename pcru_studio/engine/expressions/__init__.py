"""Computing the value of an expression for a record, and writing it in a language."""

from . import format_functions, value_functions

__all__ = ["format_functions", "value_functions"]  # importing them fills the registry
