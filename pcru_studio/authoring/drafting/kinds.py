"""Kinds of record that have sentences of their own: each act, and the first of a sequence."""

from typing import NamedTuple

import numpy as np

from pcru_studio.authoring.naming import camel
from .conditions import Condition
from .examples import Examples
from .passage_table import Mask, PassageTable


class Kind(NamedTuple):
    name: str  # for its relation, or "" if it is the only kind
    conditions: tuple[Condition, ...]
    rows: Mask


def find_kinds(examples: Examples, table: PassageTable, act: str) -> list[Kind]:
    """The kinds, the commonest first. `act` is the field that names them, if any does."""
    kinds = [Kind("", (), np.ones(table.size, bool))]
    if act:
        acts = [(camel(key), Condition.among(act, [key])) for key in table.keys[act]]
        acts.append(("", table.opposite(Condition.present(act))))
        kinds = [Kind(name, (each,), table.mask(each)) for name, each in acts]
    if examples.in_sequence:
        first = np.array([passage.place == 0 for passage in table.passages])
        places = {"First": table.test("", "index = 1", first)}
        places["Later"] = table.test("", "index > 1", ~first)
        kinds = [
            Kind(f"{place}{kind.name}", (*kind.conditions, each), kind.rows & table.mask(each))
            for place, each in places.items()
            for kind in kinds
        ]
    return sorted((kind for kind in kinds if kind.rows.any()), key=lambda kind: -kind.rows.sum())
