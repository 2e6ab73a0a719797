"""What a draft could not learn, in words for its author."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from pcru_studio.authoring.rule_layout import example
from pcru_studio.engine.wording import counted
from .frames import every_word
from .plan import Plan
from .words import GLUE, Slot, is_word, shown

_MANY = 0.03  # of the texts
_FEW_USABLE = 0.2  # of the sentences
_NEAR_ONE = 5


def review_notes(plan: Plan, labels: Mapping[str, str]) -> Iterator[str]:
    analysis, faults = plan.analysis, plan.candidates.faults
    table = analysis.table
    unchosen = {
        n: u.use
        for n, u in analysis.uses.items()
        if n not in (analysis.act, *analysis.choices.uses)
    }
    if names := [labels[name] for name, use in unchosen.items() if use == "ignored"]:
        yield f"No wording was found for {_listed(names)}, so no text will say {_it(names)}."
    optional = [name for name, use in unchosen.items() if use == "optional"]
    if names := [labels[name] for name in optional if not analysis.fields[name].is_constant]:
        yield f"Many texts leave out {_listed(names)}, so the draft may leave {_it(names)} out too."
    numbers = faults.get("number", [])
    if len({each.passage for each in numbers}) > _MANY * table.size:
        yield (
            f"{counted(len(numbers), 'sentence')} with a number that no field explains had to be "
            f"left out, such as {example(shown(min((each.words for each in numbers), key=len)))} "
            "Add a column for the number, or a rule that computes it."
        )
    total = sum(map(len, plan.candidates.by_passage))
    if len(plan.candidates.usable) < _FEW_USABLE * total:
        yield (
            f"Only {len(plan.candidates.usable):,} of {counted(total, 'sentence')} could be used. "
            "The others have rare words, or say more than their data. More rows would help."
        )
    yield from _plurals(plan, labels)


def _plurals(plan: Plan, labels: Mapping[str, str]) -> Iterator[str]:
    """A note for each count that stands before an English plural, and that no row has as 1."""
    analysis, found = plan.analysis, dict[str, str]()
    for frame in (each for chosen in (*plan.openings, plan.later) for each in chosen.all):
        words = list(every_word(frame.items)) if analysis.style.is_english else []
        for slot, word in pairwise(words):
            if isinstance(slot, Slot) and is_word(word) and len(word) > 3 and word.endswith("s"):
                found.setdefault(slot.field, word.strip(GLUE))
    for name, word in found.items():
        keys = analysis.fields[name].values.keys()
        if all(map(str.isdecimal, keys)) and "1" not in keys and min(map(int, keys)) <= _NEAR_ONE:
            yield f"No row has 1 for {labels[name]}, so a text may say “1 {word}”."


def _listed(names: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _it(names: Sequence[str]) -> str:
    return "them" if names[1:] else "it"
