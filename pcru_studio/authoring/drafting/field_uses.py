"""How often the texts say each field, and so whether the draft must say it, may, or does not."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from .choices import FieldUse
from .conditions import Condition
from .contrast import Contrast
from .passage_table import Mask, PassageTable
from .searching import folded
from .sentences import SentenceReader
from .ties import Ties
from .words import Slot, is_word

_OFTEN = 0.35
_USUALLY = 0.7
_NEARLY_ALWAYS = 0.92
_SELDOM = 0.12


class Usage(NamedTuple):
    use: FieldUse
    said: Mask  # the passages that say it, even if in words that the draft cannot use
    silence: Condition | None  # under which a required field is left out


def field_uses(
    table: PassageTable,
    ties: Ties,
    reader: SentenceReader,
    contrast: Contrast,
    chosen: Mapping[str, FieldUse],
    *,
    has_sentences: bool,
) -> dict[str, Usage]:
    said = {name: np.zeros(table.size, bool) for name in table.fields}
    for number, own in enumerate(reader.by_passage):
        passage = table.passages[number]
        names = {name for each in own for name in each.fields | each.unsure}
        names |= {
            word.field
            for word in passage.words
            if isinstance(word, Slot) and not word.value_format.is_derived
        }
        for name, allowed in (
            pair for w in passage.words for pair in ties.leans.get(w, {}).items()
        ):
            if has_sentences and name not in ties.named and ties.value_of(name, number) in allowed:
                names.add(name)
        text = folded(passage.example.text)
        for name in passage.record.keys() & said.keys():
            field = table.fields[name]
            in_part = field.is_list and any(
                folded(i) in text for i in field.items(passage.record[name])
            )
            said[name][number] = name in names or in_part
    # Where a text has rare words, those may say a field in a way that was not learned.
    common = max(table.least, table.size // 200)
    plain = np.array(
        [all(table.count((w,)) >= common for w in p.words if is_word(w)) for p in table.passages]
    )
    plain = plain if plain.sum() >= 0.1 * table.size else np.ones(table.size, bool)
    alone = (
        np.sum([has for name, has in table.has.items() if chosen.get(name) != "ignored"], 0) == 1
    )
    uses = {}
    for name, own_said in said.items():
        silence = _silence(name, own_said, plain, table, ties, contrast)
        due = table.has[name] & ~table.mask(silence) if silence else table.has[name]
        sure = due & plain if (due & plain).sum() >= 20 else due
        # A clause has no later sentence for what it leaves out.
        usual = _USUALLY if has_sentences or name in ties.printed else _NEARLY_ALWAYS
        if has_sentences and name in ties.values and not table.fields[name].is_numeric:
            usual = _OFTEN  # most of its wordings may be too rare to be known
        use = _use(int(own_said[sure].sum()), int(sure.sum()), usual)
        if table.fields[name].is_constant and use == "required":
            use = "optional"  # its slots say nothing, so that a sentence may have it twice
        if (table.has[name] & alone).sum() > 0.5 * table.has[name].sum():
            use = "required"  # it is all that its records have to say
        use = chosen.get(name, use)
        uses[name] = Usage(
            use, own_said, silence if use == "required" and name not in chosen else None
        )
    return uses


def _silence(
    name: str, said: Mask, plain: Mask, table: PassageTable, ties: Ties, contrast: Contrast
) -> Condition | None:
    has = table.has[name]
    if said.sum() < max(table.least, 0.06 * has.sum()):
        return None
    values = [
        value
        for value in ties.values.get(name, ())
        if said[rows := table.mask(value)].mean() <= _SELDOM and (rows & plain).sum() >= table.least
    ]
    if values and not any(value.test for value in values):
        return Condition.among(name, (key for value in values for key in value.values))
    found = contrast.parting(said.nonzero()[0], (has & ~said).nonzero()[0], [name])
    return table.opposite(found) if found else None


def _use(said: int, given: int, usual: float) -> FieldUse:
    """With few rows it leans to "required": to drop a field is the worse fault."""
    if said <= _SELDOM * given:
        return "ignored"
    doubt = 1.5 * math.sqrt(given * usual * (1 - usual))
    return "required" if said >= usual * given - doubt else "optional"
