"""Plain messages for lines that do not parse."""

import regex

from . import lexemes as lex
from .braces import MAX_NESTING, STRAY_BRACE, heading_end
from .expression_lexemes import Lexeme
from .hints import closest, did_you_mean
from .nodes import Mistake

_EXAMPLES = {
    "rule": "Greeting(Text) -> hello {Text} | hi",
    "type": "type Size = small | large | 1..9",
    "relation": "relation Shift = Backing | Veering",
    "start": "start Sentence",
    "input": "input columns -> Result(home, away)",
    "include": 'include "phrases.pcru"',
    "output": "output sentence_case, a_an",
    "version": "version 1",
    "language": "language en_GB",
    "table": 'table nouns = "nouns.csv"',
    "form": 'Result("Leeds", 2, n)',
}


def explain(line: str, kind: str, position: int | None) -> Mistake:
    """Say what is wrong at the place where parsing stopped; None is the end of the line."""
    kind = kind.removeprefix("more_")
    lexemes = [x for x in lex.scan(line, kind) if x.kind != "comment"]
    end = lexemes[-1].end if lexemes else 0
    start = end if position is None else position
    stop = next((x.end for x in lexemes if x.end > start), start + 1)
    found = "" if position is None else line[start:stop]
    marks = [x for x in lexemes if x.kind == "mark" and x.start < start]
    before = line[:start].rstrip()
    brackets: list[Lexeme] = []  # those still open
    for mark in marks:
        if line[mark.start] in "()":
            brackets = [*brackets, mark] if line[mark.start] == "(" else brackets[:-1]
    inside = bool(brackets)

    if found.startswith('"') and not regex.match(lex.STRING, line, pos=start):
        closed = line[start:end].rstrip() + '"'
        return Mistake(start, end, "This string has no closing quotation mark.", closed)
    if found == "{":
        return Mistake(start, stop, _brace(line, start, kind))
    if kind == "input" and _in_each_heading(line, lexemes, start):
        message = 'Write each like this: each scorers split ";" (Scorer(item)).'
        return Mistake(start, stop, f'{message} For the word, write "each".')
    if inside and (not found or regex.match(rf"{lex.ARROW}|\|", line, pos=start)):
        opened = brackets[-1].start
        closed = "" if before.endswith(",") else before[opened:] + ")"
        return Mistake(opened, len(before), "This ( is never closed.", closed)
    if inside:
        message = (
            "Arguments are variables, constants, numbers, strings or {expressions}, "
            "with commas between."
        )
        return Mistake(start, stop, f"Unexpected {found} here. {message}")
    has_arrow = any(regex.match(lex.ARROW, line, pos=x.start) for x in marks)
    if kind == "rule" and not has_arrow and not lex.continues(line):
        return Mistake(start, stop, *_left_side(line, found, first=not before))
    if kind in ("rule", "form", "start") and (message := _right_side(before, found)):
        return Mistake(start, stop, message, f'"{found}"' if f'write "{found}"' in message else "")
    what = f"Unexpected {found} here." if found else "This ends too soon."
    return Mistake(start, stop, f"{what} Write it like this: {_EXAMPLES[kind]}")


def _brace(line: str, start: int, kind: str) -> str:
    if heading_end(line, start) and kind not in ("rule", "form"):
        return "each, list and rest in braces can stand only on the right side of a rule."
    if heading_end(line, start) and line.count("{", start) > MAX_NESTING:
        return f"This {{ is never closed, or is over the limit of {MAX_NESTING} levels of nesting."
    unclosed = line.count("{", start) > line.count("}", start) or line.count('"', start) % 2
    return (
        f'{"This { is never closed. " if unclosed else ""}{STRAY_BRACE} For a brace, write "{{{{".'
    )


def _in_each_heading(line: str, lexemes: list[Lexeme], position: int) -> bool:
    """Whether a position lies between `each` and the first item in its brackets."""
    before = [x for x in lexemes if x.start < position]
    eaches = [x for x in before if x.kind == "keyword" and line[x.start : x.end] == "each"]
    return bool(eaches) and all(
        line[x.start] != "(" for x in before[:-1] if x.start > eaches[-1].start
    )


def _left_side(line: str, found: str, *, first: bool) -> tuple[str, str]:
    """A message, and what to write instead."""
    has_arrow = regex.search(lex.ARROW, line)
    if not first and found in ("if", "where", "else", "default"):
        better = "when" if found in ("if", "where") else "otherwise"
        return f"Before the arrow stand when, says and otherwise.{did_you_mean(better)}", better
    if not first:
        better = "->" if found in ("=", "=>", "::=", ":", ":=", ">", "-") else f"-> {found}"
        message = "A rule needs -> between its one nonterminal and what that expands to."
        return message, "" if has_arrow else better
    if found in ("and", "or", "when", "says", "otherwise", "+", "*", "/"):
        return "A condition or a let stays on one line. To shorten it, name a part with let.", ""
    if not has_arrow:
        keyword = closest(found, lex.KEYWORDS)
        hint = did_you_mean(keyword) or " A comment starts with #."
        return f"This line is neither a rule nor a directive.{hint}", keyword
    capital = found[:1].upper() + found[1:]
    better = f"<{found}>" if capital == found else capital
    return f"A rule starts with a nonterminal, which has a capital. Write {better}.", better


def _right_side(before: str, found: str) -> str:
    if found in ("", "|") and before.endswith(("|", "->", "→")):
        return 'An alternative is empty. Write "" for one that says nothing.'
    if regex.match(lex.ARROW, found):
        return "An arrow cannot stand here. Each rule has a line of its own."
    if before.endswith("]"):
        return "A weight comes last in its alternative."
    if found.startswith("[") or regex.search(r"\[[^\]\"]*$", before):
        return (
            "A weight is a number from 0 up, such as [0.4], and a mark is [prefer], [instead] or "
            '[never]. For a bracket, write "[".'
        )
    if found == "|":
        return "Alternatives cannot stand here. Give them a nonterminal of their own."
    if found == "}" and "{" not in before:
        return 'This } closes nothing. To say it, write "}".'
    if found in ("(", ")", "]", "}"):
        return f'{found} is one of the language\'s own marks. To say it, write "{found}".'
    return ""
