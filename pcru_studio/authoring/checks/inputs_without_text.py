"""The check for valid inputs that have no text. Every example is tried before it is reported."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from operator import and_

from pcru_studio.engine.errors import Diagnostic, PcruError
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.input_line import Difference, Field, InputLine, Template
from pcru_studio.engine.grammar.terms import Nonterminal
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS
from .context import Box, CheckContext, RuleShape, hull, narrowed, pick
from .dead_ends import DeadEnds
from .fixes import add_rule

_MAX_EXAMPLES = 16
_MAX_EDGES = 30_000
_MAX_BOXES = 48
_MAX_DEPTH = 60
_MAX_WORK = 60_000


def find_inputs_without_text(context: CheckContext, dead_ends: DeadEnds) -> Iterator[Diagnostic]:
    grammar, unsure = context.grammar, context.unsure | dead_ends.blamed
    search = _GapSearch(context, unsure)
    if grammar.input:
        found = _of_input_line(context, dead_ends, search, grammar.input)
    else:
        found = _start_gaps(context, search)
    expander, reported = Expander(context.without_data, _MAX_EDGES), set(unsure)
    for relation, box in islice(found, _MAX_EXAMPLES):
        example = Nonterminal(relation, tuple(map(context.bits.example, box)))
        try:
            failure = expander.attempt(Form((example,)))
        except PcruError:
            continue
        if not isinstance(failure, Failure) or not failure.candidates:
            continue
        first, last = failure.candidates[0].rule, failure.candidates[-1].rule
        if (culprit := grammar.rules[first].left.relation) not in reported:
            reported.add(culprit)
            message = f"The valid input {example} has no text: {failure.cause}."
            source = context.document.sources[grammar.spans[last].file]
            fix = add_rule(context.origin(last).statement, failure.symbol, source)
            yield Diagnostic("warning", context.head(first), message, (fix,))


def _start_gaps(context: CheckContext, search: "_GapSearch") -> Iterator[tuple[str, Box]]:
    """Gaps in the inputs that `start` allows or, without it, the first relation's left sides."""
    start = context.start
    for call in start.calls:
        relation = call.term.relation
        given = pick(start.sets, call.slots)
        valid = [given] if context.has_start else _left_sides(context, relation)
        for gap in (gap for box in valid for gap in search.gaps(relation, box)):
            if (sets := narrowed(start.sets, call.slots, gap)) is not None:
                yield relation, pick(sets, call.slots)


def _of_input_line(
    context: CheckContext, dead_ends: DeadEnds, search: "_GapSearch", line: InputLine
) -> Iterator[tuple[str, Box]]:
    """Gaps among the values that a left side takes, and the combinations of unrelated fields."""
    bits = context.bits
    for template in line.templates():
        relation = template.relation
        if relation not in dead_ends.boxes:
            continue
        given = bits.of_template(template)
        boxes = (tuple(map(and_, box, given)) for box in _left_sides(context, relation))
        if not (valid := list(filter(all, boxes))):
            continue
        declared = hull(valid)
        # Arguments that share a type need not each meet all of its values.
        said: defaultdict[int, int] = defaultdict(int)
        for taken, finishes in zip(declared, hull(dead_ends.boxes[relation].boxes), strict=True):
            said[taken] |= finishes
        for at, (source, taken) in enumerate(zip(template.arguments, declared, strict=True)):
            holes = bits.holes(taken) if isinstance(source, Difference) else 0
            if lost := (taken | holes) & ~said[taken]:
                box = next((box for box in valid if box[at] & lost), valid[0])
                yield relation, (*box[:at], box[at] & lost or lost, *box[at + 1 :])
        if _are_unrelated(template, line):
            for box in valid:
                # Which fields are absent together is for the data to say.
                present = tuple(values & ~bits.missing or values for values in box)
                yield from ((relation, gap) for gap in search.gaps(relation, present))


def _are_unrelated(template: Template, line: InputLine) -> bool:
    """Whether the fields vary freely: none is a difference, or worked out from others."""
    sources = [source for source in template.arguments if not isinstance(source, Value)]
    plain = {s for s in sources if isinstance(s, Field) and not s.offset}
    own = all(field.name.casefold() not in SEQUENCE_FIELDS for field in plain)
    return READERS[line.reader].fields is None and own and len(plain) == len(sources)


def _left_sides(context: CheckContext, relation: str) -> list[Box]:
    """A relation's left sides as written or, for a `relation` line, those of its members."""
    lefts = (rule.left for rule in context.grammar.rules_under(relation) if not rule.is_member)
    return list(dict.fromkeys(tuple(map(context.bits.of, left.arguments)) for left in lefts))


class _GapSearch:
    """Finds gaps: boxes in which no symbol has a text. Past its limits it misses some."""

    def __init__(self, context: CheckContext, unsure: set[str]) -> None:
        self._context, self._unsure = context, unsure
        self._known: dict[tuple[str, Box], list[Box]] = {}
        self._work = 0

    def gaps(self, relation: str, box: Box, depth: int = 0) -> list[Box]:
        if relation in self._unsure or relation not in self._context.lefts or depth > _MAX_DEPTH:
            return []
        if (relation, box) not in self._known:
            self._known[relation, box] = []  # what a recursion meets
            self._known[relation, box] = self._left_over(relation, box, depth)
        return self._known[relation, box]

    def _left_over(self, relation: str, box: Box, depth: int) -> list[Box]:
        """Take from a box what each rule covers, the rules with fewest nonterminals first."""
        context = self._context
        indexes = context.grammar.relations[relation]
        shapes = [context.shapes[indexes[at]] for at in context.lefts[relation].overlapping(box)]
        remaining = [box]
        for shape in sorted(shapes, key=lambda shape: len(shape.calls)):
            self._work += len(remaining) * (1 + len(shape.calls))
            if not remaining or self._work > _MAX_WORK:
                return []
            parts = (part for each in remaining for part in self._missed(shape, each, depth))
            remaining = list(dict.fromkeys(parts))[:_MAX_BOXES]
        return remaining

    def _missed(self, shape: RuleShape, box: Box, depth: int) -> Iterator[Box]:
        """The parts of a box that a rule does not match, and those where it cannot finish."""
        sets = narrowed(shape.sets, shape.left, box)
        if sets is None:
            yield box
            return
        inside = pick(sets, shape.left)
        for at, values in enumerate(box):
            if outside := values & ~inside[at]:
                yield (*inside[:at], outside, *box[at + 1 :])
        for call in shape.calls:
            for gap in self.gaps(call.term.relation, pick(sets, call.slots), depth + 1):
                stuck = narrowed(sets, call.slots, gap)
                # A free variable may take another value, unless all of them fail.
                if stuck is not None and all(stuck[slot] == sets[slot] for slot in shape.free):
                    yield pick(stuck, shape.left)
