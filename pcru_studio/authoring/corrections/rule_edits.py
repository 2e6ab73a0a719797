"""Changing one rule in a grammar's text, whatever other alternatives share its line."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from pcru_studio.authoring.checks.fixes import insert
from pcru_studio.engine.errors import Edit, Span
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import INSTEAD, MARKS, Rule
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.syntax.nodes import Node
from pcru_studio.engine.syntax.statements import Document, Line


def left_with(rule: Rule, says: Iterable[str] = (), when: Iterable[str] = ()) -> str:
    """A rule's left side with more fields that it says, and more conditions."""
    guard = rule.guard
    said = dict.fromkeys([*(str(each.expression) for each in (guard.says if guard else ())), *says])
    tests = dict.fromkeys([*([str(guard.when.expression)] if guard and guard.when else ()), *when])
    parts = [f"({test})" if " or " in test and len(tests) > 1 else test for test in tests]
    clauses = (
        str(rule.left),
        f"says {', '.join(said)}" if said else "",
        f"when {' and '.join(parts)}" if parts else "",
        "otherwise" if guard and guard.otherwise else "",
    )
    return " ".join(filter(None, clauses))


def brackets(rule: Rule, marks: Collection[str]) -> str:
    weight = [] if rule.weight is None else [f"{rule.weight:g}"]
    inside = [*weight, *(mark for mark in MARKS if mark in marks)]
    return f" [{', '.join(inside)}]" if inside else ""


class RuleEdits:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._document = grammar, _document(grammar)

    def with_marks(self, index: int, marks: Collection[str]) -> Edit:
        _, line, node = self._document.origins[index]
        end = node.children[-2].end if node.children[-1].kind == "marks" else node.end
        return _between(line, end, node.end, brackets(self._grammar.rules[index], marks))

    def with_lefts(self, lefts: Mapping[int, str]) -> list[Edit]:
        """Give rules other left sides. An alternative then starts a line of its own."""
        edits: dict[Span, Edit] = {}
        for index in lefts:
            statement, *_ = self._document.origins[index]
            starts = [index, *([index + 1] if self._follows(index) else [])]
            for at in starts:
                left = lefts.get(at, self._grammar.rules[at].left_text)
                if at and self._follows(at - 1):
                    edit = self._restart(at, left)
                else:
                    head = statement.lines[0]
                    first, end = head.node.children[0], (head.node.children[0], *head.node.guard)
                    edit = _between(head, first.start, end[-1].end, left)
                edits[edit.span] = edit
        return list(edits.values())

    def instead(self, index: int, left: str, right: str) -> list[Edit]:
        """Add a rule that takes another's place, after any that do so already."""
        grammar = self._grammar
        rule, (_, line, node) = grammar.rules[index], self._document.origins[index]
        if INSTEAD in rule.marks and left == rule.left_text:
            return [Edit(line.span(node), right + brackets(rule, rule.marks))]
        last = max(self.group(index))
        _, line, node = self._document.origins[last]
        added = f"\n{left} -> {right} [{INSTEAD}]"
        if not self._follows(last):
            return [insert(line, self._length(line), added)]
        restart = self._restart(last + 1, grammar.rules[last].left_text)
        if self._document.origins[last + 1].line is line:
            return [Edit(restart.span, added + restart.text)]
        return [insert(line, self._length(line), added), restart]

    def group(self, index: int) -> Sequence[int]:
        """A rule with the one whose place it takes, and all the others that take it."""
        originals = self._grammar.originals
        return [at for at, original in enumerate(originals) if original == originals[index]]

    def _follows(self, index: int) -> bool:
        """Whether another alternative comes next in the same statement."""
        own, *others = self._document.origins[index : index + 2]
        return any(other.statement is own.statement for other in others)

    def _restart(self, index: int, left: str) -> Edit:
        """Make an alternative the first of a statement, in place of the bar before it."""
        (_, earlier, before), (_, line, node) = self._document.origins[index - 1 : index + 1]
        if earlier is line:
            return _between(line, before.end, node.start, f"\n{left} -> ")
        return _between(line, 0, node.start, f"{left} -> ")

    def _length(self, line: Line) -> int:
        text = self._document.sources[line.file].split("\n")[line.number - 1]
        return len(text.removesuffix("\r"))


def _between(line: Line, start: int, end: int, text: str) -> Edit:
    return Edit(line.span(Node("", "", start, end)), text)


@lru_cache(maxsize=1)
def _document(grammar: Grammar) -> Document:
    return load_sources(grammar.files).document
