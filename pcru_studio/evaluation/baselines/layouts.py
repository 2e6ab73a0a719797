"""How a reader's records are to be set out for the learned systems, where it has a view."""

from collections.abc import Sequence

Layout = Sequence["str | tuple[str, Layout]"]
"""The fields of a record that matter, in order, some of them grouped under a predicate."""

LAYOUTS: dict[str, Layout] = {}
"""By reader. Without one, a record's values are nested as a chain, in their order."""
