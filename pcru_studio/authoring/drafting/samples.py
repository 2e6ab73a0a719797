"""Trying a draft on some of its rows."""

from collections.abc import Sequence
from random import Random
from textwrap import shorten
from typing import NamedTuple

from pcru_studio.authoring.naming import LAST_RESORT
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.loading import load_text
from pcru_studio.engine.model.generator import Model
from .examples import Examples

_LONGEST_DATA = 400
_TRIED = 60  # rows, beside those for rare fields


class Sample(NamedTuple):
    row: Row
    text: str  # or why there is none
    has_text: bool
    last_resorts: tuple[str, ...]  # the fields that have one, as the say line names them

    @property
    def data(self) -> str:
        return shorten(self.row.shown_input, _LONGEST_DATA, placeholder="…")


def sample_rows(examples: Examples, more: Sequence[Row] = ()) -> list[Row]:
    """Rows at random, then one for each field that those lack, and then `more`."""
    picked = Random(0).sample(examples.rows, min(len(examples.rows), _TRIED))
    names = {name for each in picked for record in each.records for name in record}
    for each in examples.rows:
        if not names.issuperset(own := {name for record in each.records for name in record}):
            picked.append(each)
            names |= own
    return list({row.shown_input: row for row in (*(each.row for each in picked), *more)}.values())


def try_rows(text: str, rows: Sequence[Row]) -> list[Sample]:
    """Texts drawn at random, as no training has yet said which are likely."""
    grammar = load_text(text).require()
    model, use, found = Model(grammar), DataUse(grammar), []
    for seed, row in enumerate(rows):
        try:
            written = model.realise(row, "roulette", seed)
        except PcruError as error:
            found.append(Sample(row, str(error), False, ()))
            continue
        rules = (grammar.rules[choice.rule] for choice in written.choices)
        plain = [rule for rule in rules if rule.left.relation == LAST_RESORT]
        keys = (
            said.key for rule in plain for said in (*use.printed(rule.right), *use.claimed(rule))
        )
        names = tuple(str(grammar.say[key]) for key in dict.fromkeys(keys))
        found.append(Sample(row, written.text, True, names))
    return found
