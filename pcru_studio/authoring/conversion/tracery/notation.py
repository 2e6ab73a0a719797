"""Tracery's rules to text, `#tags#` and `[actions]`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from pcru_studio.authoring.conversion.tracery.modifiers import modifier
from pcru_studio.errors import FileError

_ACTION = r"(?P<action>\[(?:\\.|[^\\\[\]]|(?&action))*+\])"
_TAG = r"#(?:\\.|[^\\#\[\]]|(?&action))*+#"
_SECTION = regex.compile(rf"(?s){_ACTION}|(?P<tag>{_TAG})|(?P<text>(?:\\.|[^\\#\[\]])++)|.")
_ESCAPE = regex.compile(r"(?s)\\(.)")
_COMMA = regex.compile(rf"(?s)(?:\\.|{_ACTION}|{_TAG})(*SKIP)(*FAIL)|,")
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
        texts = [regex.sub(r"\r\n?", "\n", text) for text in listed if isinstance(text, str)]
        if len(texts) < len(listed):
            notes.append(f"{symbol} has a rule that is not a string, which is left out.")
        if any(text.count("[") > MAX_BRACKETS for text in texts):
            raise FileError(f"a rule of {symbol} is over the limit of {MAX_BRACKETS} actions.")
        rules[symbol] = [tuple(_sections(text, symbol, notes)) for text in texts]
    if not any(rules.values()):
        raise FileError('a Tracery grammar looks like this: {"origin": ["hello #name#"], ...}')
    return rules


def walk(sections: Sections) -> Iterator[Tag | Action]:
    """Every tag and action, however deep."""
    for section in sections:
        if isinstance(section, Tag):
            yield from (*walk(section.actions), section)
        elif isinstance(section, Action):
            yield from (section, *(part for value in section.values for part in walk(value)))


def _sections(text: str, owner: str, notes: list[str]) -> Iterator[str | Tag | Action]:
    for found in _SECTION.finditer(text):
        if found["text"]:
            yield _ESCAPE.sub(r"\1", found[0])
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
    if symbol:
        yield Tag(symbol, tuple(filter(modifier, modifiers)), actions)
    else:
        notes.append(f"{owner} has a tag that names no symbol, which gives no text.")
        yield from actions


def _action(inside: str, owner: str, notes: list[str]) -> Action:
    push = regex.fullmatch(r"(?s)([^:#\[]+):(.*)", inside)
    if push is None:
        sections = tuple(_sections(inside, owner, notes))
        if any(isinstance(section, str) for section in sections):
            notes.append(f"The action [{inside}] in {owner} gives no text, as in Tracery.")
        return Action("", (sections,))
    commas = [-1, *(comma.start() for comma in _COMMA.finditer(push[2])), len(push[2])]
    values = [push[2][commas[i] + 1 : end] for i, end in enumerate(commas[1:])]
    pushed = () if values == ["POP"] else values
    return Action(push[1], tuple(tuple(_sections(value, owner, notes)) for value in pushed))
