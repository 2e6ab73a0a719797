"""The check of values as tables: for whole texts, and field by field."""

from collections.abc import Mapping, Sequence

from pcru_studio.engine.wording import counted
from pcru_studio.evaluation.tables import ResultTable, TableValue, figure
from .figures import Evaluation, Tally
from .values import CheckedField

FIELD_TABLES = ("missing_fields", "wrong_fields")
_MOST_SHOWN = 3


def value_tables(evaluation: Evaluation, tallies: Mapping[str, Tally]) -> dict[str, ResultTable]:
    fields = evaluation.fields
    tables = {"values": _by_text(evaluation, tallies)}
    if fields:
        tables["missing_fields"] = _missing(fields, tallies)
        tables["wrong_fields"] = _wrong(fields, tallies)
    return tables


def _by_text(evaluation: Evaluation, tallies: Mapping[str, Tally]) -> ResultTable:
    no_text = {system.name: system.no_text for system in evaluation.systems}
    fields = evaluation.fields
    sees_missing = any(not each.unchecked for each in fields)
    rows: list[list[TableValue]] = []
    for name, tally in tallies.items():
        missing = tally.missing if sees_missing or tally.missing else None
        shares = missing, tally.wrong, tally.invented, no_text.get(name)
        rows.append([name, *(figure(share, ".1%") for share in shares)])
    header = ["System", "Missing", "Wrong", "Invented", "No text"]
    return ResultTable(
        "Texts that leave out, change or invent a value", header, rows, _note(fields)
    )


def _note(fields: Sequence[CheckedField]) -> str:
    checked = [each for each in fields if not each.unchecked]
    reasons: dict[str, list[str]] = {}
    for each in fields:
        if each.unchecked:
            reasons.setdefault(each.unchecked, []).append(each.field)
    gaps = {
        "Not checked": "; ".join(f"{', '.join(own)} ({why})" for why, own in reasons.items()),
        "Checked for some values only": ", ".join(each.field for each in checked if each.exempt),
        "A wrong value may pass unseen in": ", ".join(
            e.field for e in checked if not e.tells_values
        ),
    }
    count = f"Checked: {len(checked):,} of {counted(len(fields), 'field')}."
    return " ".join([count, *(f"{title}: {names}." for title, names in gaps.items() if names)])


def _missing(fields: Sequence[CheckedField], tallies: Mapping[str, Tally]) -> ResultTable:
    rows: list[list[TableValue]] = [
        [
            each.field,
            *(figure(tally.fields[each.field].missing, ".1%") for tally in tallies.values()),
            _method(each),
        ]
        for each in fields
    ]
    note = "Of the texts whose input has the field. The corpus's share includes the check's errors."
    return ResultTable("Missing values, by field", ["Field", *tallies, "Found by"], rows, note)


def _wrong(fields: Sequence[CheckedField], tallies: Mapping[str, Tally]) -> ResultTable:
    rows: list[list[TableValue]] = [
        [
            each.field,
            *(figure(tally.fields[each.field].untrue, ".1%") for tally in tallies.values()),
        ]
        for each in fields
    ]
    note = "Of the texts whose input has the field, or that invent it."
    if blind := [each.field for each in fields if not each.tells_values]:
        note += (
            f" Seldom or never seen, since few words tell their values apart: {', '.join(blind)}."
        )
    return ResultTable("Wrong or invented values, by field", ["Field", *tallies], rows, note)


def _method(check: CheckedField) -> str:
    if check.unchecked:
        return f"Not checked: {check.unchecked}"
    signals = [f"“{signal}”" for signal in check.signals]
    found = "Its value" if check.is_copied or not signals else _few(signals)
    return f"{found}. Not checked for {_few(check.exempt)}" if check.exempt else found


def _few(items: Sequence[str]) -> str:
    more = len(items) - _MOST_SHOWN
    return ", ".join(items[:_MOST_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
