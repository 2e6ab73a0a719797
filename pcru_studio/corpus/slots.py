"""The `slots` reader: `name[The Eagle], food[French]` and `inform(name='X', food=French)`."""

import re
from collections.abc import Mapping

from pcru_studio.corpus.readers import Reader, Record, make_record
from pcru_studio.errors import InputError

PRESENT = "present"
"""The value of a slot that is named alone, as `area` is in `request(area)`."""

_EXAMPLE = "name[The Eagle], food[French]"

_ACT = re.compile(r"([?!]?[\w.\-]++)\s*+\(")
_GAP = re.compile(r"[\s,;&]*")
_SLOT = re.compile(
    r"""(?P<name> \w [\w\s.\-/]*+ )
        (?: \[ (?P<bracketed> (?: [^\[\]] | \[ [^\[\]]*+ \] )*+ ) \]
          | (?: = \s*+
                # A quote closes only at the slot's end, so 'Mary's Place' is one value.
                (?: ['‘’] (?P<single> .*? ) ['’]
                  | ["“”] (?P<double> .*? ) ["”]
                  | (?! ['"‘“] ) (?P<bare> (?: [^,;()] | \( [^()]*+ \) )*+ )
                )
            )? (?= \s*+ (?: [,;)] | \Z ) )
        )""",
    re.VERBOSE | re.DOTALL,
)


def read(data: str, columns: Mapping[str, str]) -> list[Record]:
    """One record for each act. Slots outside any act are one record whose `act` is missing."""
    at = _skip(data, 0)
    if not _ACT.match(data, at):
        slots, at = _slots(data, at)
        if at < len(data) or all(value is None for _, value in slots):
            raise _unreadable(data, at if at < len(data) else 0)
        return [_record("", slots)]
    records = []
    while at < len(data):
        if not (act := _ACT.match(data, at)):
            raise _unreadable(data, at)
        slots, at = _slots(data, _skip(data, act.end()))
        if not data.startswith(")", at):
            raise _unreadable(data, at)
        records.append(_record(act[1], slots))
        at = _skip(data, at + 1)
    return records


def _slots(data: str, at: int) -> tuple[list[tuple[str, str | None]], int]:
    slots = []
    while slot := _SLOT.match(data, at):
        values = slot.group("bracketed", "single", "double", "bare")
        slots.append((slot["name"], next((each for each in values if each is not None), None)))
        at = _skip(data, slot.end())
    return slots, at


def _record(act: str, slots: list[tuple[str, str | None]]) -> Record:
    fields = [(name, PRESENT if value is None else value) for name, value in slots]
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


READER = Reader("slots", read, None, _EXAMPLE)
