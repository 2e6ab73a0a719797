"""What may be written at a cursor."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import regex

from pcru_studio.engine.errors import Edit, Span
from pcru_studio.engine.grammar.base_generator import OUTPUT_OPTIONS
from pcru_studio.engine.grammar.values import MISSING
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS
from pcru_studio.engine.syntax import lexemes as lex
from pcru_studio.engine.syntax.expression_lexemes import Lexeme
from pcru_studio.engine.syntax.statements import relation_name
from .describe import BUILT_IN_TYPES
from .index import LONGEST_LINE, NameIndex
from .separation import spaced

MOST_OFFERED = 50
MOST_READ = 40  # left sides of a relation, to learn what its arguments are

_PREFIX = regex.compile(r"(?r)(?:<[^\s<>\"|#]*|\w*)$")
_CONSTANT_PREFIX = regex.compile(r"(?r)(?<!\w)\p{Ll}\w*(?:-\w*)+$")  # as in north-ea
_REST = regex.compile(r"\w*(?:-\w+)*")
_ANGLED_REST = regex.compile(r"[^\s<>\"|#]*>")


class Completion(NamedTuple):
    text: str
    kind: str  # relation, type, variable, constant, keyword, reader, field or option


class Completions(NamedTuple):
    typed: str  # the start of a name before the cursor, which a candidate replaces
    candidates: Sequence[Completion]  # the best first
    hint: str = ""  # which argument the cursor is in


class _Call(NamedTuple):
    """A bracket that is open before the cursor."""

    relation: str  # empty for a terminal relation
    position: int


def complete(index: NameIndex, file: str, number: int, column: int) -> Completions:
    line = index.line(file, number)
    if len(line) > LONGEST_LINE:
        return Completions("", ())
    head = line[: column - 1]
    found = _PREFIX.search(head)
    typed = found[0] if found else ""
    before = head[: len(head) - len(typed)]
    kind = index.kind(file, number) if before.strip() else ""
    lexemes = list(lex.scan(before, kind))
    call = _open_call(before, lexemes)
    if (kind == "type" or (call and kind != "input")) and (found := _CONSTANT_PREFIX.search(head)):
        typed = found[0]
    in_braces = before.endswith("{") and not before.endswith("{{")
    if _in_comment_or_string(before, lexemes, in_braces):
        return Completions(typed, ())
    if kind == "input" and (in_braces or call or len(lexemes) == 1):
        offered = _input_names(index, file, number, reader=len(lexemes) == 1)
    elif in_braces:
        offered = _variables(index, file, number, column)
    elif call:
        offered = _arguments(index, call, _variables(index, file, number, column))
    else:
        offered = _outside_brackets(index, kind, typed, "=" in before or lex.continues(before))
        # The start of a new rule is no name yet.
        defined = islice(index.definitions("relation", typed), 2)
        places = {(name.span.file, name.span.line) for name in defined}
        if not before.strip() and places == {(file, number)}:
            offered = (each for each in offered if each.text != typed)
    return Completions(typed, _matching(offered, typed), _hint(index, call) if call else "")


def insertion(
    index: NameIndex, found: Completions, candidate: Completion, file: str, number: int, column: int
) -> Edit:
    """The edit that inserts a candidate, with a relation's `(` or a placeholder's `}`."""
    line, kind = index.line(file, number), index.kind(file, number)
    start, end = column - 1 - len(found.typed), column - 1
    # With the cursor inside a name, the rest of it is replaced too. Any other word is kept.
    rest = (_ANGLED_REST if found.typed.startswith("<") else _REST).match(line, end)
    if rest and (rest[0].endswith(">") or _is_name(index, found, found.typed + rest[0])):
        end = rest.end()
    closing = " " if candidate.kind == "keyword" else ""
    if in_braces := line[:start].endswith("{"):
        closing = "}"
    elif candidate.kind == "relation" and kind != "relation":
        closing = "(" if any(_left_sides(index, relation_name(candidate.text))) else ""
    text = candidate.text + ("" if line.startswith(closing, end) else closing)
    edit = Edit(Span(file, number, start + 1, number, end + 1), text)
    if in_braces:
        return edit
    # A field may follow `next.`, and so be the end of a longer name.
    goes_on = candidate.kind == "field" and line[:start].endswith(".")
    return spaced(line, kind, [edit], [start] if goes_on else [])[0]


def _is_name(index: NameIndex, found: Completions, text: str) -> bool:
    offered = (candidate.text for candidate in found.candidates)
    return bool(found.typed) and text in (*offered, *index.relations, *index.types)


def detail(index: NameIndex, candidate: Completion) -> str:
    """A few words to show beside a candidate."""
    if candidate.kind == "relation":
        sides = _left_sides(index, relation_name(candidate.text))
        return f"({', '.join(sides[0])})" if any(sides) else "relation"
    if candidate.kind == "type":
        return BUILT_IN_TYPES.get(candidate.text, "type")
    return "missing value" if candidate == (MISSING.text, "constant") else candidate.kind


def _in_comment_or_string(before: str, lexemes: Sequence[Lexeme], in_braces: bool) -> bool:
    """Whether the cursor is in a comment, or in a string but not in its braces."""
    if lexemes and lexemes[-1].kind == "comment":
        return True
    return not in_braces and '"' in regex.sub(lex.STRING, "", before)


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
        yield from _all(OUTPUT_OPTIONS, "option")
    elif kind == "type" and on_right:
        yield from _all(index.types, "type")
        yield from _all(_constants(index, index.types), "constant")
        yield Completion("except", "keyword")
    elif kind in ("", "rule", "start", "input") or (kind == "relation" and on_right):
        # A word in lower case is a terminal, and needs no help.
        if not typed[:1].islower():
            yield from _all(index.relations, "relation")
        yield from _all(() if kind else lex.KEYWORDS, "keyword")


def _input_names(index: NameIndex, file: str, number: int, *, reader: bool) -> Iterable[Completion]:
    if reader:
        return _all(READERS, "reader")
    words = regex.findall(r"\w+", index.line(file, index.statement(file, number)[0]))
    fields = READERS[words[1]].fields if words[1:] and words[1] in READERS else None
    return _all((*(fields or ()), *SEQUENCE_FIELDS), "field")


def _variables(index: NameIndex, file: str, number: int, column: int) -> list[Completion]:
    """The statement's variables, apart from the one that is being typed."""
    others = (
        variable.name
        for variable in index.variables(file, number)
        if variable.span.line != number
        or not variable.span.column <= column <= variable.span.end_column
    )
    return list(_all(others, "variable"))


def _arguments(index: NameIndex, call: _Call, variables: list[Completion]) -> Iterator[Completion]:
    """Candidates for an argument: first what the relation's own rules take there."""
    taken = _taken(index, call)
    types = [kind for written in taken if (kind := index.type_of(written))]
    yield from (variable for variable in variables if index.type_of(variable.text) in types)
    yield from _all((written for written in taken if not written[0].isupper()), "constant")
    yield from _all(_constants(index, types), "constant")
    yield from variables
    yield from _all((*types, *index.types), "type")
    if not taken:
        yield from _all((*_constants(index, index.types), MISSING.text), "constant")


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


def _constants(index: NameIndex, types: Iterable[str]) -> Iterator[str]:
    """The constants and strings that some types list, themselves or through their members."""
    lines = {name.name: name.span for name in index.holding("type", at_start=True) if name.defines}
    waiting = list(dict.fromkeys(types))
    for at in (lines[kind] for kind in waiting if kind in lines):
        written = (index.line(at.file, n)[:LONGEST_LINE] for n in index.statement(at.file, at.line))
        lexemes = ((s[x.start : x.end], x.kind) for s in written for x in lex.scan(s, "type"))
        for text, kind in lexemes:
            if text == "except":
                break
            if kind == "type" and text not in waiting:
                waiting.append(text)
            elif kind in ("constant", "string"):
                yield text


def _all(texts: Iterable[str], kind: str) -> Iterator[Completion]:
    return (Completion(text, kind) for text in texts)


def _matching(offered: Iterable[Completion], typed: str) -> list[Completion]:
    """The candidates that equal what is typed, then start with it, then hold it in any case."""
    folded, unique = typed.casefold(), dict[str, Completion]()
    for candidate in offered:
        text = candidate.text
        if text.startswith(typed) or (len(typed) > 1 and folded in text.casefold()):
            unique.setdefault(text, candidate)
    ranked = sorted(unique, key=lambda text: (text != typed, not text.startswith(typed)))
    return [unique[text] for text in ranked[:MOST_OFFERED]]
