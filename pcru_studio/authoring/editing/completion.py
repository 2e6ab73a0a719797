"""What may be written at a cursor."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

import regex

from pcru_studio.engine.errors import Edit, Span
from pcru_studio.engine.grammar.base_generator import OUTPUT_OPTIONS
from pcru_studio.engine.grammar.values import MISSING
from pcru_studio.engine.records.readers import READERS
from pcru_studio.engine.syntax import lexemes as lex
from pcru_studio.engine.syntax.expression_lexemes import Lexeme
from pcru_studio.engine.syntax.statements import relation_name
from .candidates import Completion, Completions, all_of, matching
from .data_samples import FieldSample
from .describe import BUILT_IN_TYPES
from .directive_completion import complete_language, complete_table
from .expression_completion import complete_expression
from .grammar_lines import LONGEST_LINE
from .index import NameIndex
from .keywords import keyword
from .separation import spaced

MOST_READ = 40  # left sides of a relation, to learn what its arguments are

_PREFIX = regex.compile(r"(?r)(?:<[^\s<>\"|#]*|\w*)$")
_CONSTANT_PREFIX = regex.compile(r"(?r)(?<!\w)\p{Ll}\w*(?:-\w*)+$")  # as in north-ea
_OPENED = regex.compile(r"\s*(?:language|table)\s")
_REST = regex.compile(r"\w*(?:-\w+)*")
_ANGLED_REST = regex.compile(r"[^\s<>\"|#]*>")


class _Call(NamedTuple):
    """A bracket that is open before the cursor."""

    relation: str  # empty for a terminal relation
    position: int


def complete(
    index: NameIndex,
    file: str,
    number: int,
    column: int,
    data: FieldSample | None = None,
    folder: Path | None = None,
) -> Completions:
    """`data` holds the corpus's fields, and `folder` is where the line's file is saved."""
    line = index.line(file, number)
    if len(line) > LONGEST_LINE:
        return Completions("", ())
    head = line[: column - 1]
    if _OPENED.match(head):
        if head.split()[0] == "language":
            return complete_language(head, line[len(head) :])
        return complete_table(head, line[len(head) :], folder)
    if inside := complete_expression(index, file, number, column, data or FieldSample()):
        return inside
    found = _PREFIX.search(head)
    typed = found[0] if found else ""
    before = head[: len(head) - len(typed)]
    kind = index.kind(file, number) if before.strip() else ""
    lexemes = list(lex.scan(before, kind))
    call = _open_call(before, lexemes)
    if (kind == "type" or (call and kind != "input")) and (found := _CONSTANT_PREFIX.search(head)):
        typed = found[0]
    if _in_comment_or_string(before):
        return Completions(typed, ())
    offered: Iterable[Completion]
    if kind == "input" and len(lexemes) == 1:
        offered = (Completion(r.name, "reader", r.hint, closing=" ") for r in READERS.values())
    elif call:
        variables = list(all_of(index.other_variables(file, number, column), "variable"))
        offered = _arguments(index, call, variables)
    elif kind == "rule" and _is_left_side(before, lexemes):
        offered = map(keyword, ("when", "otherwise", "says"))
    else:
        offered = _outside_brackets(index, kind, typed, "=" in before or lex.continues(before))
        # The start of a new rule is no name yet.
        defined = islice(index.definitions("relation", typed), 2)
        places = {(name.span.file, name.span.line) for name in defined}
        if not before.strip() and places == {(file, number)}:
            offered = (each for each in offered if each.text != typed)
    needed = bool(lexemes) and before.endswith(" ") and before.strip() in ("input", "output")
    return Completions(typed, matching(offered, typed), _hint(index, call) if call else "", needed)


def insertion(
    index: NameIndex, found: Completions, candidate: Completion, file: str, number: int, column: int
) -> Edit:
    """The edit that inserts a candidate, with a relation's `(` or a placeholder's `}`."""
    line, kind = index.line(file, number), index.kind(file, number)
    start, end = column - 1 - len(found.typed), column - 1
    if found.rest is not None:
        end += found.rest
        closed = line.startswith(candidate.closing.strip() or candidate.closing, end)
        text = candidate.text + ("" if closed else candidate.closing)
        text += " " if regex.match(r"\w\w", text[-1] + line[end : end + 1]) else ""
        return Edit(Span(file, number, start + 1, number, end + 1), text)
    # With the cursor inside a name, the rest of it is replaced too. Any other word is kept.
    rest = (_ANGLED_REST if found.typed.startswith("<") else _REST).match(line, end)
    if rest and (rest[0].endswith(">") or _is_name(index, found, found.typed + rest[0])):
        end = rest.end()
    closing = candidate.closing
    if candidate.kind == "relation" and kind != "relation":
        closing = "(" if any(_left_sides(index, relation_name(candidate.text))) else ""
    text = candidate.text + ("" if line.startswith(closing, end) else closing)
    edit = Edit(Span(file, number, start + 1, number, end + 1), text)
    return spaced(line, kind, [edit])[0]


def _is_name(index: NameIndex, found: Completions, text: str) -> bool:
    offered = (candidate.text for candidate in found.candidates)
    return bool(found.typed) and text in (*offered, *index.relations, *index.types)


def detail(index: NameIndex, candidate: Completion) -> str:
    """A few words to show beside a candidate."""
    if candidate.detail:
        return candidate.detail
    if candidate.kind == "relation":
        sides = _left_sides(index, relation_name(candidate.text))
        return f"({', '.join(sides[0])})" if any(sides) else "relation"
    if candidate.kind == "type":
        return BUILT_IN_TYPES.get(candidate.text, "type")
    return "missing value" if candidate[:2] == (MISSING.text, "constant") else candidate.kind


def _in_comment_or_string(before: str) -> bool:
    """Whether one more word would be part of one."""
    return list(lex.scan(f"{before} x", "rule"))[-1].kind in ("comment", "string")


def _is_left_side(before: str, lexemes: Sequence[Lexeme]) -> bool:
    """Whether a line holds a nonterminal, and no arrow yet."""
    marks = (before[x.start : x.end] for x in lexemes if x.kind == "mark")
    return lexemes[0].kind == "nonterminal" and {"->", "→"}.isdisjoint(marks)


def _open_call(before: str, lexemes: Sequence[Lexeme]) -> _Call | None:
    call = None
    for previous, lexeme in pairwise(lexemes):
        mark = before[lexeme.start] if lexeme.kind == "mark" else ""
        if mark == "(" and previous.kind in ("nonterminal", "terminal_relation"):
            written = before[previous.start : previous.end]
            call = _Call(relation_name(written) if previous.kind == "nonterminal" else "", 0)
        elif mark == ")":
            call = None
        elif mark == "," and call:
            call = call._replace(position=call.position + 1)
    return call


def _outside_brackets(
    index: NameIndex, kind: str, typed: str, on_right: bool
) -> Iterator[Completion]:
    if kind == "output":
        yield from all_of(OUTPUT_OPTIONS, "option")
    elif kind == "type" and on_right:
        yield from all_of(index.types, "type")
        yield from all_of(index.constants(index.types), "constant")
        yield keyword("except")
    elif kind in ("", "rule", "start", "input") or (kind == "relation" and on_right):
        # A word in lower case is a terminal, and needs no help.
        if not typed[:1].islower():
            yield from all_of(index.relations, "relation")
        yield from map(keyword, () if kind else lex.KEYWORDS)


def _arguments(index: NameIndex, call: _Call, variables: list[Completion]) -> Iterator[Completion]:
    """Candidates for an argument: first what the relation's own rules take there."""
    taken = _taken(index, call)
    types = [kind for written in taken if (kind := index.type_of(written))]
    yield from (variable for variable in variables if index.type_of(variable.text) in types)
    yield from all_of((written for written in taken if not written[0].isupper()), "constant")
    yield from all_of(index.constants(types), "constant")
    yield from variables
    yield from all_of((*types, *index.types), "type")
    if not taken:
        yield from all_of((*index.constants(index.types), MISSING.text), "constant")


def _taken(index: NameIndex, call: _Call) -> list[str]:
    sides = _left_sides(index, call.relation)
    return list(dict.fromkeys(side[call.position] for side in sides if side[call.position :]))


def _hint(index: NameIndex, call: _Call) -> str:
    arity = max(map(len, _left_sides(index, call.relation)), default=0)
    if call.position >= arity:
        return ""
    taken = dict.fromkeys(index.type_of(written) or written for written in _taken(index, call))
    return f"Argument {call.position + 1} of {arity}: {' | '.join(taken)}"


def _left_sides(index: NameIndex, relation: str) -> list[list[str]]:
    """The arguments of each left side of a relation, or of its members, as written."""
    sides, relations = [], [relation] if relation else []
    for current in islice(relations, MOST_READ):
        for name in islice(index.definitions("relation", current), MOST_READ):
            file, number = name.span.file, name.span.line
            if index.kind(file, number) == "relation":
                members = (m for n in index.statement(file, number) for m in index.names(file, n))
                relations += [member.name for member in members if member.name not in relations]
            elif (side := _written_arguments(index.line(file, number))) is not None:
                sides.append(side)
    return sides


def _written_arguments(line: str) -> list[str] | None:
    """The arguments of the left side on a line; None if its bracket is still open."""
    texts = [(line[x.start : x.end], x.kind) for x in lex.scan(line[:LONGEST_LINE])][1:]
    if texts[:1] != [("(", "mark")]:
        return []
    if (")", "mark") not in texts:
        return None
    return [text for text, kind in texts[: texts.index((")", "mark"))] if kind != "mark"]
