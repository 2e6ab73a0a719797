"""Frames and parts as rules, with the `let` lines that those need."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from pcru_studio.authoring.naming import FreshNames, camel
from .analysis import CorpusAnalysis
from .conditions import Condition, merged
from .frames import Frame, Part, PartChoice
from .labels import labels_of
from .rule_syntax import NOTHING, RelationName, RuleLine, left_side, right_side
from .words import Slot, is_word, let_name

_USUAL = 0.25  # of the rows; more say the field, in wordings too rare to be known


class RuleWriter:
    def __init__(self, analysis: CorpusAnalysis, names: FreshNames) -> None:
        self._analysis, self._fields, self._names = analysis, analysis.fields, names
        self._required = set(analysis.required)
        self.labels = labels_of(analysis.fields, analysis.table)
        self.choices: dict[PartChoice, RelationName] = {}
        self.lets: dict[str, str] = {}  # by name: the line
        self._printable = cache(analysis.fit.of_field)

    def frame(self, relation: str, frame: Frame) -> RuleLine:
        words: list[str] = []
        for item in frame.items:
            words.append(self._name(item, words) if isinstance(item, PartChoice) else item)
        return self._line(relation, words, frame.says, frame.when)

    def choice(self, choice: PartChoice) -> Iterator[RuleLine]:
        name, by_left = self.choices[choice], dict[str, list[str]]()
        for part in _with_values_together(choice.parts):
            line = self._line(name, part.words, [part.value] if part.value else [], part.when)
            by_left.setdefault(line.left, []).extend(line.rights)
        for at, (left, rights) in enumerate(by_left.items()):
            yield RuleLine(left, tuple(rights), opens_group=not at)
        if choice.optional:
            yield RuleLine(f"{name} otherwise" if self._is_usual(choice) else name, NOTHING)
        if choice.conjunction:
            yield RuleLine(
                f"More{name}", (f"Middle{name} {right_side([choice.conjunction])} {name}",)
            )
            yield RuleLine(f"More{name} otherwise", NOTHING)
            yield RuleLine(f"Middle{name}", (f", {name}",))
            yield RuleLine(f"Middle{name} otherwise", NOTHING)

    def note_list(self, name: str) -> None:
        """Note that a rule reads a field, whose cell may have to be split."""
        if (field := self._fields.get(name)) and field.separator:
            self.lets.setdefault(field.syntax, field.split_line)

    def _line(
        self,
        relation: str,
        words: Sequence[str],
        says: Sequence[Condition],
        when: Iterable[Condition],
    ) -> RuleLine:
        slots = [word for word in words if isinstance(word, Slot)]
        printed = {name for slot in slots for name in (slot.field, slot.value_format.other)}
        settled = {value.field for value in says if not value.test}
        kept = []
        for each in when:
            if any(slot.says and slot.field == each.field for slot in slots):
                each = _beyond(each, self._printable(each.field))
            is_implied = each == Condition.present(each.field) and each.field in printed
            if not is_implied and (each.test or each.field not in settled):
                kept.append(each)
        # Only a field of the say line can be said; any other is merely asked for.
        claims = [value for value in says if value.field in self._required]
        asked = [
            v for v in says if v not in claims and self._analysis.uses[v.field].use != "ignored"
        ]
        for name in (*sorted(printed), *(each.field for each in (*says, *kept))):
            self.note_list(name)
        right = right_side([self._slot(word) if isinstance(word, Slot) else word for word in words])
        return RuleLine(left_side(relation, claims, [*asked, *kept], self._fields), (right,))

    def _slot(self, slot: Slot) -> Slot:
        field = self._fields[slot.field]
        if slot.says and (conditions := self._printable(field.name)):
            name, holds = (
                let_name(field, "value"),
                " and ".join(c.text(self._fields) for c in conditions),
            )
            self.lets.setdefault(name, f"let {name} = only({field.syntax}, {holds})")
            return Slot.of(slot.value_format, slot.case, self._fields, name)
        if (name := let_name(field, "again")) in slot:
            line = f"let {name} = if(has({field.syntax}), {field.syntax})  # to print it once more"
            self.lets.setdefault(name, line)
        return slot

    def _name(self, choice: PartChoice, before: Sequence[str]) -> RelationName:
        if choice not in self.choices:
            first = choice.parts[0].words
            label = self.labels[choice.fields[0]] if len(choice.fields) == 1 else ""
            lead = [word for word in first[:2] if is_word(word) and word.casefold() not in label]
            is_shared = all(part.words[:1] == first[:1] for part in choice.parts)
            wishes = [
                camel(*lead[:size], label) for size in (1, 2) if lead and (is_shared or not label)
            ]
            wishes += [camel(label), camel(label, *filter(is_word, first[-1:]))] if label else []
            if choice.conjunction:
                head = [
                    word
                    for word in before[-2:]
                    if is_word(word) and not isinstance(word, RelationName)
                ]
                wishes = [camel(*head[-1:], "item"), camel(*head, "item")]
            self.choices[choice] = RelationName(self._names.new(*wishes, prefix="Part"))
        name = self.choices[choice]
        return RelationName(f"{name} More{name}") if choice.conjunction else name

    def _is_usual(self, choice: PartChoice) -> bool:
        """Whether a part is to be said wherever it can be, and not only where training says."""
        name, analysis = choice.fields[0], self._analysis
        rows = np.any([analysis.table.meeting(part.conditions) for part in choice.parts], 0)
        is_usual = (
            name not in analysis.choices.uses and analysis.uses[name].said[rows].mean() >= _USUAL
        )
        return bool(name in self._required or is_usual)


def _beyond(condition: Condition, known: Sequence[Condition]) -> Condition:
    """What a condition asks beyond some that hold already."""
    if merged([condition, *known]) == merged(known):
        return Condition.present(condition.field)
    for each in known:
        if each.negated and condition.negated and not each.test:
            condition = condition._replace(values=condition.values - each.values)
    return condition


def _with_values_together(parts: Sequence[Part]) -> list[Part]:
    """One part for all the values that have the same words."""
    found: dict[Part, Part] = {}
    for part in parts:
        key = part._replace(value=None) if part.value and part.value.values else part
        other = found.setdefault(key, part)
        if part.value and other.value and other is not part:
            found[key] = part._replace(
                value=Condition.among(part.field, part.value.values | other.value.values)
            )
    return list(found.values())
