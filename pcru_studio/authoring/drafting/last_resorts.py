"""Plain sentences, made from a field's name, for when no learned sentence can say it."""

from collections.abc import Iterator, Mapping

import regex

from .conditions import Condition
from .data_fields import DataField
from .rule_syntax import RuleLine, left_side, right_side
from .style import TextStyle
from .words import Slot, Words, plain_words

_YES, _NO = ("yes", "true", "y"), ("no", "false", "n")
_DENIALS = {"has": "does not have", "is": "is not", "can": "cannot", "was": "was not"}


def plain_sentences(
    relation: str,
    slot: Slot,
    label: str,
    fields: Mapping[str, DataField],
    style: TextStyle,
    stop: str,
) -> Iterator[RuleLine]:
    """Rules that say any value of a slot's field. Only English gets more than a label."""
    field = fields[slot.field]

    def line(*words: str, says: Condition | None = None, when: str = "") -> RuleLine:
        left = left_side(
            relation, [says] if says else [], [Condition("", test=when)] * bool(when), fields
        )
        return RuleLine(left, (right_side([*words, *filter(None, [stop])]),))

    name = plain_words(regex.sub(r"\s*\(.*\)|[^\w\s'%/-]", "", label) or label, style)
    unit = plain_words("".join(regex.findall(r"\((.*)\)", label)), style)
    if not style.is_english:
        yield line(*name, ":", slot, *unit)
    elif (is_verb := name[0] in _DENIALS and bool(name[1:])) or is_yes_or_no(field):
        answers = [key for key in field.values if is_verb and key in (*_YES, *_NO)]
        for key in answers:
            verb = name[:1] if key in _YES else plain_words(_DENIALS[name[0]], style)
            yield line("it", *verb, *name[1:], says=Condition.among(field.name, [key]))
        others = Condition.present(field.name, answers).text(fields) if answers else ""
        yield line("the", "answer", "for", *name[is_verb:], "is", slot, when=others)
    elif field.is_numeric and _is_plural(name) and not unit:
        is_count = all(key.isdigit() and len(key) < 5 for key in field.values)
        yield line("the", *(("number", "of") if is_count else ("figure", "for")), *name, "is", slot)
    elif field.is_list:
        *first, last = name
        one, many = (_singular(last), last) if _is_plural(name) else (last, _plural(last))
        yield line("the", *first, one, "is", slot, *unit, when=f"count({field.syntax}) = 1")
        yield line("the", *first, many, "are", slot, *unit, when=f"count({field.syntax}) > 1")
    else:
        yield line(
            "the", *name, "are" if _is_plural(name) and not field.is_numeric else "is", slot, *unit
        )


def is_yes_or_no(field: DataField) -> bool:
    return field.values.keys() <= {*_YES, *_NO}


def _is_plural(name: Words) -> bool:
    return name[-1].endswith("s") and not name[-1].endswith(("ss", "us", "is"))


def _plural(word: str) -> str:
    if regex.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"


def _singular(word: str) -> str:
    return regex.sub(r"(?<=ss|x|ch|sh)es$|s$", "", regex.sub(r"(?<=..)ies$", "y", word))
