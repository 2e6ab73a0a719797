"""The question for a field that expressions read, from what they need and the corpus has."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from pcru_studio.engine.grammar.values import number
from pcru_studio.engine.records import json_values
from pcru_studio.engine.records.fields import field_key, key_of
from pcru_studio.evaluation.nested_cells import parents_of, records_in
from .field_needs import FieldNeed
from .input_form import MOST_OPTIONS, NONE, AnswerOption, Question, plain

_TRUTHS = (("yes", "no"), ("true", "false"), ("1", "0"))
_DEEPEST = 4  # tables within tables
LIST_HINT = "Items, with ; between them"

_Needs = Mapping[str, FieldNeed]


def is_read(name: str, needs: _Needs) -> bool:
    """Whether a field is read by its name, or as part of an object of which no part is named."""
    return field_key(name) in needs or any(
        key in needs and not any(other.startswith(f"{key}_") for other in needs)
        for key in map(field_key, parents_of(name))
    )


def field_question(name: str, need: FieldNeed, seen: Collection[str]) -> Question:
    """The question for a field that holds no records. `seen` has the corpus's values."""
    question = Question(name, plain(name))
    if any(json_values.items(value) != [value] for value in seen) or (
        "list" in need.kinds and not seen and not need.separator
    ):
        return replace(question, hint=LIST_HINT, is_list=True)
    if need.separator:
        between = need.separator.strip() or "a space"
        question = replace(question, hint=LIST_HINT.replace(";", between))
    if "date" in need.kinds:
        return replace(question, hint=f"A date or a time, such as {next(iter(seen), '2026-09-30')}")
    if "truth" in need.kinds:
        spelled = {value.casefold(): value for value in seen}
        pair = next((pair for pair in _TRUTHS if spelled.keys() & pair), _TRUTHS[0])
        truths = (AnswerOption(spelled.get(v, v), a) for v, a in zip(pair, _TRUTHS[0], strict=True))
        return replace(question, options=(AnswerOption("", NONE), *truths), closed=True)
    if need.kinds & {"number", "places"} or (seen and not need.values and all(map(number, seen))):
        return replace(question, numeric=True, hint="A number")
    spellings = {value.casefold(): value for value in seen}
    values = [*(spellings.get(value.casefold(), value) for value in need.values), *sorted(seen)]
    options = [AnswerOption(value, value) for value in dict.fromkeys(values)]
    return replace(question, options=tuple(options[:MOST_OPTIONS]))


def item_questions(
    key: str, cells: Iterable[str], needs: _Needs, dotted: _Needs, depth: int = 0
) -> tuple[Question, ...]:
    """The columns for a list of records, given its cells in the corpus. None for any other field.

    `needs` are those of all items, and `dotted` may name this list's fields, as in `teams.goals`.
    """
    lists = [records_in(cell) for cell in cells]
    if None in lists or depth == _DEEPEST:
        return ()
    own = dict(needs)
    for other, need in dotted.items():
        if other.startswith(f"{key}_") and need.path[1:]:
            before = own.get(inner := other.removeprefix(f"{key}_"), FieldNeed())
            # `sum(teams.goals)` takes a list, but each item's goals are none.
            kinds = before.kinds | need.item_kinds | need.kinds - {"list"}
            own[inner] = FieldNeed(need.path[1:], kinds, before.values | need.values)
    seen: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for record in (record for records in lists for record in records or ()):
        for name, value in record.items():
            seen[name] |= {value: None} if value else {}
    objects = {field_key(parent) for name in seen for parent in parents_of(name)}
    heads = {key_of(need.path[0]) for need in own.values() if need.path[1:]}
    names = [name for name in seen if field_key(name) not in objects]
    names = [name for name in names if is_read(name, own) or field_key(name) in heads] or names
    questions = []
    for name in names:
        columns = item_questions(field_key(name), seen[name], needs, own, depth + 1)
        question = field_question(name, own.get(field_key(name), FieldNeed()), seen[name])
        questions.append(Question(name, plain(name), columns=columns) if columns else question)
    return tuple(questions)
