"""CLDR's rules for spelling numbers, read from the files of unicode-rbnf and applied as ICU does.

That library's own engine goes through floats, drops the fraction of -1.5, cannot read the Polish
and Russian rules for fractions, and changes a rule in using it. So only its data is used.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from .formats import decimal_mark, plural_category, write_number
from .locales import base_language, locale_of, usual_script
from .number_corrections import corrected

_PART = re.compile(r"(\$\(.*?\)\$|→→→|←[^←]*←←?|→[^→]*→|=[^=]*=)")
_OPTIONAL = re.compile(r"\[(.*)\]")
_PLURAL_FORM = re.compile(r"(\w+)\{(.*?)\}")
_PARENTS = {"nb": "no", "de_LI": "de_CH"}


class NoWordsError(Exception):
    """The rules do not cover a number."""


class _Rule(NamedTuple):
    base: int
    divisor: int
    parts: tuple[str, ...]  # texts and substitutions by turns


@dataclass
class _RuleSet:
    is_public: bool
    whole: list[_Rule] = field(default_factory=list)
    special: dict[str, str] = field(default_factory=dict)  # for -x, x.x, x,x and 0.x


class NumberRules:
    """A language's rule sets."""

    def __init__(self, language: str) -> None:
        self._language = language
        groups: dict[str, ElementTree.Element] = {}
        for path in _files(language):
            for group in ElementTree.parse(path).iter("rulesetGrouping"):
                groups.setdefault(group.attrib["type"], group)
        self._sets = {
            each.attrib["type"]: _rule_set(each, language)
            for group in groups.values()
            for each in group.iter("ruleset")
            if each.attrib["type"] != "lenient-parse"
        }
        self.names = [name for name, each in self._sets.items() if each.is_public]

    def pieces(self, amount: Decimal, name: str) -> list[str]:
        """The texts that spell an amount, in order."""
        whole, _, fraction = f"{amount.copy_abs():f}".partition(".")
        try:
            return list(self._any(amount < 0, int(whole), fraction.rstrip("0"), name))
        except RecursionError:  # some of CLDR's rules go round in a circle
            raise NoWordsError from None

    def texts(self, name: str) -> Iterator[str]:
        """Every text in a rule set, and in those that it uses."""
        for each in self._used_by(name):
            special = (_parts(re.sub(r"[][]", "", text)) for text in each.special.values())
            for parts in (*(rule.parts for rule in each.whole), *special):
                yield from parts[::2]
                yield from (form for _, form in _PLURAL_FORM.findall("".join(parts[1::2])))

    def bases(self, name: str) -> set[int]:
        """The numbers at which a rule starts."""
        return {rule.base for each in self._used_by(name) for rule in each.whole}

    def _used_by(self, name: str) -> list[_RuleSet]:
        names = [name]
        for each in map(self._sets.__getitem__, names):
            source = " ".join([*(p for r in each.whole for p in r.parts), *each.special.values()])
            names += {*re.findall(r"%([\w-]+)", source)} & self._sets.keys() - {*names}
        return [self._sets[each] for each in names]

    def _any(self, is_negative: bool, whole: int, fraction: str, name: str) -> Iterator[str]:
        if not is_negative and not fraction:
            yield from self._whole(whole, name)
            return
        rules = self._set(name)
        kinds = ["-x"] if is_negative else [f"x{decimal_mark(self._language)}x", "x.x", "x,x"]
        kinds = kinds if is_negative or whole else ["0.x", *kinds]
        text = next((rules.special[kind] for kind in kinds if kind in rules.special), None)
        if text is None:
            parts = self._rule(whole, name).parts
            if len(parts) != 3 or not parts[1].startswith("=%"):
                raise NoWordsError
        else:
            parts = _parts(_OPTIONAL.sub(r"\1" if whole else "", text))
        for at, part in enumerate(parts):
            if at % 2 == 0:
                yield part
            elif part[0] == "$":
                yield self._plural_form(part, whole)
            elif part[0] == "=":
                yield from self._any(is_negative, whole, fraction, _target(part, name))
            elif is_negative:
                yield from self._any(False, whole, fraction, _target(part, name))
            elif part[0] == "←":
                yield from self._whole(whole, _target(part, name))
            elif _target(part, name) != name:
                yield from self._fraction(fraction, _target(part, name))
            else:
                for place, digit in enumerate(fraction):
                    yield " " if place and part != "→→→" else ""
                    yield from self._whole(int(digit), name)

    def _whole(self, number: int, name: str, rule: _Rule | None = None) -> Iterator[str]:
        if name[0] in "#0":  # a pattern for digits, where a rule set's name might stand
            yield write_number(Decimal(number), 0, self._language) if "," in name else str(number)
            return
        rule = rule or self._rule(number, name)
        quotient, remainder = divmod(number, rule.divisor)
        if self._set(name).is_public and name.startswith("spellout") and not _covers(rule, number):
            raise NoWordsError
        for at, part in enumerate(rule.parts):
            if at % 2 == 0:
                yield part
            elif part[0] == "$":
                yield self._plural_form(part, quotient)
            elif part == "→→→":
                rules = self._set(name).whole
                yield from self._whole(remainder, name, rules[rules.index(rule) - 1])
            else:
                value = {"←": quotient, "→": remainder, "=": number}[part[0]]
                yield from self._whole(value, _target(part, name))

    def _fraction(self, digits: str, name: str) -> Iterator[str]:
        """A fraction as so many tenths or hundredths, by the rule for that denominator."""
        rule = next((r for r in self._set(name).whole if r.base == 10 ** len(digits)), None)
        if rule is None:
            raise NoWordsError
        for at, part in enumerate(rule.parts):
            if at % 2 == 0:
                yield part
            elif part[0] == "$":
                yield self._plural_form(part, int(digits))
            else:
                zeros = len(digits) - len(digits.lstrip("0")) if part.endswith("←←") else 0
                yield from [*self._whole(0, _target(part, name)), " "] * zeros
                yield from self._whole(int(digits), _target(part, name))

    def _rule(self, number: int, name: str) -> _Rule:
        rules = self._set(name).whole
        if (at := bisect_right(rules, number, key=lambda rule: rule.base) - 1) < 0:
            raise NoWordsError
        # The rule for 201 serves 301 too, but 300 goes by the rule before it.
        rule = rules[at]
        is_round = number % rule.divisor == 0 and rule.base % rule.divisor
        return rules[at - 1] if is_round and any(p[0] == "→" for p in rule.parts[1::2]) else rule

    def _set(self, name: str) -> _RuleSet:
        if name not in self._sets:
            raise NoWordsError
        return self._sets[name]

    def _plural_form(self, part: str, number: int) -> str:
        forms: dict[str, str] = dict(_PLURAL_FORM.findall(part))
        if part.startswith("$(ordinal"):
            return forms.get(locale_of(self._language).ordinal_form(number), forms["other"])
        return forms.get(plural_category(Decimal(number), self._language), forms["other"])


@cache
def number_rules(language: str) -> NumberRules:
    return NumberRules(language)


def _files(language: str) -> Iterator[Path]:
    """The files of a locale and of its parents, the nearest first."""
    spec = find_spec("unicode_rbnf")
    assert spec and spec.origin
    while language:
        if (path := Path(spec.origin).parent / "rbnf" / f"{language}.xml").is_file():
            yield path
        language = _parent(language)


def _parent(language: str) -> str:
    if language in _PARENTS or "_" not in language:
        return _PARENTS.get(language, "")
    from babel.core import get_global

    parent, _, last = language.rpartition("_")
    if len(last) == 4 and last != usual_script(parent):
        return ""  # the parent's words are in another script
    exception: str = get_global("parent_exceptions").get(language, "")
    return exception if base_language(exception) == base_language(language) else parent


def _rule_set(element: ElementTree.Element, language: str) -> _RuleSet:
    rules = _RuleSet(element.get("access") != "private")
    written = {each.attrib["value"]: each.text or "" for each in element}
    radixes = {each.attrib["value"]: each.get("radix", "10") for each in element}
    for value, source in corrected(language, element.attrib["type"], written).items():
        text = source.partition(";")[0].removeprefix("'").replace("\xad", "")
        if not value.isdecimal():
            rules.special[value] = text
            continue
        base, divisor, radix = int(value), 1, int(radixes.get(value, "10").replace(",", ""))
        while divisor * radix <= base:
            divisor *= radix
        if _OPTIONAL.search(text) and base and base % divisor == 0:
            rules.whole.append(_Rule(base, divisor, _parts(_OPTIONAL.sub("", text))))
            base += 1
        rules.whole.append(_Rule(base, divisor, _parts(_OPTIONAL.sub(r"\1", text))))
    rules.whole.sort(key=lambda rule: rule.base)
    return rules


def _covers(rule: _Rule, number: int) -> bool:
    """Whether a rule says all of a number. Slovenian's rule for 2000 would be used for 3000."""
    kinds = {part[0] for part in rule.parts[1::2]}
    own, given = divmod(rule.base, rule.divisor), divmod(number, rule.divisor)
    return "=" in kinds or all(
        k in kinds or a == b for k, a, b in zip("←→", own, given, strict=True)
    )


def _parts(text: str) -> tuple[str, ...]:
    return tuple(_PART.split(text))


def _target(part: str, own: str) -> str:
    """The rule set that a substitution names, or else the one that it is in."""
    return part.strip("←→=%") or own
