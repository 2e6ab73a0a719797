"""Parsing Tracery's rules into text, `#tags#` and `[actions]`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from pcru_studio.engine.errors import FileError
from pcru_studio.engine.grammar.terms import NO_SPACE
from .modifiers import NOT_BUILT_IN, modifier

_ACTION = r"(?P<action>\[(?:\\.|[^\\\[\]]|(?&action))*+\])"
_TAG = r"#(?:\\.|[^\\#\[\]]|(?&action))*+#"
_SECTION = regex.compile(rf"(?s){_ACTION}|(?P<tag>{_TAG})|(?P<text>(?:\\.|[^\\#\[\]])++)|.")
_ESCAPE = regex.compile(r"(?s)\\(.)")
_COMMA = regex.compile(rf"(?s)(?:\\.|{_ACTION}|{_TAG})(*SKIP)(*FAIL)|,")
_UNWRITABLE = regex.compile(rf"\r\n?|{NO_SPACE}")
MAX_BRACKETS = 200  # in one rule, which bounds their nesting too


@dataclass(frozen=True)
class Action:
    """`[key:one,two]`, or with no key `[#symbol#]`, which is run for the actions in it."""

    key: str
    values: tuple["Sections", ...]  # none for POP


@dataclass(frozen=True)
class Tag:
    symbol: str
    modifiers: tuple[str, ...] = ()
    actions: tuple[Action, ...] = ()


Sections = tuple[str | Tag | Action, ...]
Rules = dict[str, list[Sections]]


class _Object(list[tuple[str, object]]):
    """A JSON object, with any key that it repeats."""


def parse(source: str, notes: list[str]) -> Rules:
    try:
        content = json.loads(source, object_pairs_hook=_Object, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise FileError(f"line {error.lineno} is not JSON: {error.msg}.") from None
    except RecursionError:
        raise FileError("the JSON is nested too deeply to be a Tracery grammar.") from None
    rules: Rules = {}
    for symbol, value in content if isinstance(content, _Object) else ():
        if symbol in rules:
            notes.append(f"{symbol} is defined twice. As in Tracery, the later one counts.")
        listed = value if type(value) is list else [value]
        texts = [_writable(text, symbol, notes) for text in listed if isinstance(text, str)]
        if len(texts) < len(listed):
            notes.append(f"{symbol} has a rule that is not a string, which is left out.")
        if any(text.count("[") > MAX_BRACKETS for text in texts):
            raise FileError(f"a rule of {symbol} is over the limit of {MAX_BRACKETS} actions.")
        rules[symbol] = [tuple(_sections(text, symbol, notes)) for text in texts]
    if not any(rules.values()):
        raise FileError('a Tracery grammar looks like this: {"origin": ["hello #name#"], ...}')
    return {symbol: each or [()] for symbol, each in rules.items()}  # an empty list gives ""


def walk(sections: Sections) -> Iterator[Tag | Action]:
    """Every tag and action, however deep."""
    for section in sections:
        if isinstance(section, Tag):
            yield from (*walk(section.actions), section)
        elif isinstance(section, Action):
            yield from (section, *(part for value in section.values for part in walk(value)))


def _writable(text: str, owner: str, notes: list[str]) -> str:
    if "\r" in text:
        notes.append(f"{owner} has a carriage return, which is written as a line break.")
    if NO_SPACE in text:
        notes.append(f"{owner} has an invisible word joiner (U+2060), which is left out.")
    return _UNWRITABLE.sub(lambda found: "" if found[0] == NO_SPACE else "\n", text)


def _unescaped(text: str, owner: str, notes: list[str]) -> str:
    escaped = _ESCAPE.findall(text)
    if "\\" in escaped[:-1]:
        notes.append(f"{owner} has a \\\\ before another escape. It gives \\, which Tracery loses.")
    if any(each not in "#[]\\" for each in escaped):
        notes.append(
            f"{owner} has a \\ that escapes none of # [ ] \\. It is left out, "
            "though Tracery's modifiers would take it for a character."
        )
    return _ESCAPE.sub(r"\1", text)


def _sections(text: str, owner: str, notes: list[str]) -> Iterator[str | Tag | Action]:
    for found in _SECTION.finditer(text):
        if found["text"]:
            yield _unescaped(found[0], owner, notes)
        elif found["tag"]:
            yield from _tag(found[0][1:-1], owner, notes)
        elif found["action"]:
            yield _action(found[0][1:-1], owner, notes)
        else:
            notes.append(f"{owner} has an unmatched {found[0]}, which is kept as text.")
            yield found[0]


def _tag(inside: str, owner: str, notes: list[str]) -> Iterator[Tag | Action]:
    parts = list(_sections(inside, owner, notes))
    actions = tuple(part for part in parts if isinstance(part, Action))
    symbol, *modifiers = "".join(part for part in parts if isinstance(part, str)).split(".")
    for name in modifiers:
        if modifier(name) is None:
            notes.append(f"The modifier .{name} cannot carry over, and is left out of {owner}.")
        elif name in NOT_BUILT_IN:
            notes.append(f"The modifier .{name} is applied. Tracery alone writes ((.{name})).")
    if symbol:
        yield Tag(symbol, tuple(filter(modifier, modifiers)), actions)
    else:
        notes.append(
            f"{owner} has a tag that names no symbol. It gives no text, "
            "where Tracery writes ((undefined))."
        )
        yield from actions


def _action(inside: str, owner: str, notes: list[str]) -> Action:
    push = regex.fullmatch(r"(?s)([^:#\[]+):(.*)", inside)
    commas = [comma.start() for comma in _COMMA.finditer(push[2])] if push else []
    inner_commas = push and push[2].count(",") > len(commas)
    if inside.count(":") > bool(push) or inner_commas or "\\" in inside:
        notes.append(
            f"The action [{inside}] in {owner} is read as it is written. Tracery splits it at "
            "every colon and comma, and reads its escapes twice."
        )
    if push is None:
        sections = tuple(_sections(inside, owner, notes))
        if any(isinstance(section, str) for section in sections):
            notes.append(f"The action [{inside}] in {owner} gives no text, as in Tracery.")
        return Action("", (sections,))
    values = [push[2][start + 1 : end] for start, end in pairwise([-1, *commas, len(push[2])])]
    pushed = () if values == ["POP"] else values
    return Action(push[1], tuple(tuple(_sections(value, owner, notes)) for value in pushed))
