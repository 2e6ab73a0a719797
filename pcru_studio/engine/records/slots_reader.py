"""The `slots` reader: `name[The Eagle], food[French]` and `inform(name='X', food=French)`."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pcru_studio.engine.errors import InputError
from . import json_values
from .readers import Reader, Record, make_record

PRESENT = "present"
"""The value of a slot that is named alone, as `area` is in `request(area)`."""

UNFILLED = "unfilled"
"""The field that names an act's slots, if all of them are empty."""

_EXAMPLE = "name[The Eagle], food[French]"

_JSON_STRING = r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
_ACT_NAME = r"[?!]?[\w.\-]++"
_SLOT_NAME = r"\w[\w\s.\-/]*+"
_ACT = re.compile(rf"({_ACT_NAME}|{_JSON_STRING})\s*+\(")
_GAP = re.compile(r"[\s,;&]*")


def _slot_pattern(comma: str) -> re.Pattern[str]:
    """The pattern of one slot. `comma` matches the commas that belong to a bare value."""
    return re.compile(
        rf"""(?P<name> {_SLOT_NAME} )
        (?: \[ (?P<bracketed> (?: [^\[\]] | \[ [^\[\]]*+ \] )*+ ) \]
          | (?: = \s*+
                # A quote closes only at the slot's end, so 'Mary's Place' is one value.
                (?: ['‘’] (?P<single> .*? ) ['’]
                  | ["“”] (?P<double> .*? ) ["”]
                  | (?! ['"‘“] ) (?P<bare> (?: [^,;()] | \( [^()]*+ \) | {comma} )*+ )
                )
              | : \s*+ (?P<json> {_JSON_STRING} )
            )? (?= \s*+ (?: [,;)] | \Z ) )
        )""",
        re.VERBOSE | re.DOTALL,
    )


# Neither the slots' end nor a slot that has a value comes next.
_GOES_ON = rf"""[\s,&]*+ (?! [;)] | \Z | {_SLOT_NAME} (?: [=\[] | :\s*" ) )"""
_SLOT = _slot_pattern(rf"(?<=\d) , (?= \d [\d.,]*+ (?!\w) ) {_GOES_ON}")  # as in 1,299.00
_SLOT_AMONG_SEMICOLONS = _slot_pattern(f", {_GOES_ON}")
# With one slot there is no semicolon to go by, but nobody separates slots as in `a , b`.
_ONLY_SLOT = _slot_pattern(rf"(?: (?<=\s) , | (?<=\d) , (?=\d) ) {_GOES_ON}")


class _Slots(NamedTuple):
    pairs: list[tuple[str, str | None]]
    end: int
    semicolons: bool  # whether one follows any of the slots


def read(data: str, columns: Mapping[str, str]) -> list[Record]:
    """One record for each act. Slots outside any act are one record whose `act` is missing."""
    at = _skip(data, 0)
    if not _ACT.match(data, at):
        slots, at, _ = _slots(data, at)
        if at < len(data) or all(value is None for _, value in slots):
            raise _unreadable(data, at if at < len(data) else 0)
        return [_record("", slots)]
    records = []
    while at < len(data):
        if not (act := _ACT.match(data, at)):
            raise _unreadable(data, at)
        slots, at, _ = _slots(data, _skip(data, act.end()))
        if not data.startswith(")", at):
            raise _unreadable(data, at)
        records.append(_record(_decoded(act[1]) if act[1][0] == '"' else act[1], slots))
        at = _skip(data, at + 1)
    return records


def write(records: Sequence[Record]) -> str:
    """An input that `read` turns into these records. Empty values are left out."""
    if len(records) == 1 and not records[0].get("act"):
        slots = [_slot(name, value, "[{}]", "='{}'") for name, value in _pairs(records[0])]
        if slots:
            return ", ".join(slots)
    return " ".join(map(_act, records))


def write_cells(cells: Mapping[str, str]) -> str | None:
    """Cells as `home=Leeds, away=York`, or None if a name is not one that a slot may have."""
    if not all(re.fullmatch(_SLOT_NAME, name) for name in cells):
        return None
    return ", ".join(_slot(name, cell, "={}", "='{}'") for name, cell in cells.items())


def _act(record: Record) -> str:
    act = record.get("act", "")
    slots = (
        name if value == PRESENT else _slot(name, value, "='{}'") for name, value in _pairs(record)
    )
    name = act if re.fullmatch(_ACT_NAME, act) else json.dumps(act, ensure_ascii=False)
    return f"{name}({', '.join(slots)})"


def _pairs(record: Record) -> Iterator[tuple[str, str]]:
    """A record's slots. A list becomes a repeated slot, if that reads back as the same list."""
    for name, value in record.items():
        if value and name != "act":
            items = json_values.items(value)
            repeats = len(items) > 1 and make_record((name, x) for x in items) == {name: value}
            yield from ((name, item) for item in (items if repeats else [value]))


def _slot(name: str, value: str, *forms: str) -> str:
    """Write a slot in the first form that can hold its value. A JSON string holds any."""
    for form in (*forms, '="{}"', "[{}]"):
        written = name + form.format(value)
        # A quote or a bracket that is left open would take in the next slot.
        found = _SLOT.match(written + """, a="]", b='c'""")
        if found and found.end() == len(written) and _value(found) == value:
            return written
    return f"{name}:{json.dumps(value, ensure_ascii=False)}"


def _slots(data: str, at: int) -> _Slots:
    found = _matched(_SLOT_AMONG_SEMICOLONS, data, at)
    if found.semicolons or (len(found.pairs) == 1 and found == _matched(_ONLY_SLOT, data, at)):
        return found
    return _matched(_SLOT, data, at)


def _matched(pattern: re.Pattern[str], data: str, at: int) -> _Slots:
    pairs, semicolons = [], False
    while slot := pattern.match(data, at):
        pairs.append((slot["name"], _value(slot)))
        at = _skip(data, slot.end())
        semicolons |= ";" in data[slot.end() : at]
    return _Slots(pairs, at, semicolons)


def _value(slot: re.Match[str]) -> str | None:
    if slot["json"]:
        return _decoded(slot["json"])
    values = slot.group("bracketed", "single", "double", "bare")
    return next((each for each in values if each is not None), None)


def _decoded(quoted: str) -> str:
    return json_values.as_text(json_values.DECODER.decode(quoted))


def _record(act: str, slots: list[tuple[str, str | None]]) -> Record:
    fields = [(name, PRESENT if value is None else value) for name, value in slots]
    # In `ask(area[])` the empty slot is all that the act is about.
    if act and not any(value.strip() for _, value in fields):
        fields += [(UNFILLED, name) for name, _ in fields]
    return make_record([("act", act), *fields]) if act else {"act": "", **make_record(fields)}


def _skip(data: str, at: int) -> int:
    gap = _GAP.match(data, at)
    return gap.end() if gap else at


def _unreadable(data: str, at: int) -> InputError:
    if not data.strip():
        problem = "The input is empty"
    elif at == len(data):
        problem = "The input ends before its closing bracket"
    else:
        problem = f"The input cannot be read from character {at + 1}, {data[at : at + 30]!r}"
    return InputError(f"{problem}. Write it like {_EXAMPLE} or inform(name='The Eagle').")


READER = Reader(
    "slots", read, _EXAMPLE, "name[value], or act(name='value')", write=write, act_field="act"
)
