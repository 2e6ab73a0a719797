"""The check for valid inputs that have no text. Every example is tried before it is reported."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from operator import and_

from pcru_studio.authoring.checks.dead_ends import Finishing
from pcru_studio.authoring.checks.fixes import add_rule
from pcru_studio.authoring.checks.survey import Box, Shape, Survey, hull, narrowed, pick
from pcru_studio.corpus.readers import READERS, SEQUENCE_FIELDS
from pcru_studio.errors import Diagnostic, PcruError
from pcru_studio.expansion.expander import Expander
from pcru_studio.expansion.failure import Failure
from pcru_studio.expansion.forms import Form
from pcru_studio.grammar.input_line import Difference, Field, InputLine, Template
from pcru_studio.grammar.terms import Nonterminal
from pcru_studio.grammar.values import Value

_MAX_EXAMPLES = 16
_MAX_EDGES = 30_000
_MAX_BOXES = 48
_MAX_DEPTH = 60
_MAX_WORK = 60_000


def find_gaps(survey: Survey, finishing: Finishing) -> Iterator[Diagnostic]:
    grammar, unsure = survey.grammar, survey.unsure | finishing.blamed
    search = _Search(survey, unsure)
    if grammar.input:
        found = _of_input_line(survey, finishing, search, grammar.input)
    else:
        found = _of_start(survey, search)
    expander, reported = Expander(grammar, _MAX_EDGES), set(unsure)
    for relation, box in islice(found, _MAX_EXAMPLES):
        example = Nonterminal(relation, tuple(map(survey.atoms.example, box)))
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
            source = survey.document.sources[grammar.spans[last].file]
            fix = add_rule(survey.origin(last).statement, failure.symbol, source)
            yield Diagnostic("warning", survey.head(first), message, (fix,))


def _of_start(survey: Survey, search: "_Search") -> Iterator[tuple[str, Box]]:
    """`start` says which inputs are valid. Without it, the left sides of the first relation do."""
    start = survey.start
    for call in start.calls:
        relation = call.term.relation
        valid = [pick(start.sets, call.slots)] if survey.has_start else _declared(survey, relation)
        for gap in (gap for box in valid for gap in search.gaps(relation, box)):
            if (sets := narrowed(start.sets, call.slots, gap)) is not None:
                yield relation, pick(sets, call.slots)


def _of_input_line(
    survey: Survey, finishing: Finishing, search: "_Search", line: InputLine
) -> Iterator[tuple[str, Box]]:
    """A value is valid if a left side takes it. So is a combination of unrelated fields."""
    atoms = survey.atoms
    for template in line.templates():
        relation = template.relation
        if relation not in finishing.boxes:
            continue
        given = [
            atoms.of(a) if isinstance(a, Value) else atoms.everything for a in template.arguments
        ]
        boxes = (tuple(map(and_, box, given)) for box in _declared(survey, relation))
        if not (valid := list(filter(all, boxes))):
            continue
        declared = hull(valid)
        # Arguments that share a type need not each meet all of its values.
        said: defaultdict[int, int] = defaultdict(int)
        for taken, finishes in zip(declared, hull(finishing.boxes[relation].boxes), strict=True):
            said[taken] |= finishes
        for at, (source, taken) in enumerate(zip(template.arguments, declared, strict=True)):
            holes = atoms.holes(taken) if isinstance(source, Difference) else 0
            if lost := (taken | holes) & ~said[taken]:
                box = next((box for box in valid if box[at] & lost), valid[0])
                yield relation, (*box[:at], box[at] & lost or lost, *box[at + 1 :])
        if _are_unrelated(template, line):
            for box in valid:
                # Which fields are absent together is for the data to say.
                present = tuple(values & ~atoms.missing or values for values in box)
                yield from ((relation, gap) for gap in search.gaps(relation, present))


def _are_unrelated(template: Template, line: InputLine) -> bool:
    """Not where a reader works some fields out from others, or where one is a difference."""
    sources = [source for source in template.arguments if not isinstance(source, Value)]
    plain = {s for s in sources if isinstance(s, Field) and not s.offset}
    own = all(field.name.casefold() not in SEQUENCE_FIELDS for field in plain)
    return READERS[line.reader].fields is None and own and len(plain) == len(sources)


def _declared(survey: Survey, relation: str) -> list[Box]:
    """A relation's left sides as they are written, with members in place of a hierarchy."""
    grammar, relations = survey.grammar, [relation]
    boxes: dict[tuple[int, ...], None] = {}
    for name in relations:
        for index in grammar.relations.get(name, ()):
            rule = grammar.rules[index]
            if not rule.is_member:
                boxes[tuple(map(survey.atoms.of, rule.left.arguments))] = None
            elif (member := survey.shapes[index].calls[0].term.relation) not in relations:
                relations.append(member)
    return list(boxes)


class _Search:
    """Finds boxes in which no symbol has a text. Past its limits it finds fewer, and none false."""

    def __init__(self, survey: Survey, unsure: set[str]) -> None:
        self._survey, self._unsure = survey, unsure
        self._known: dict[tuple[str, Box], list[Box]] = {}
        self._work = 0

    def gaps(self, relation: str, box: Box, depth: int = 0) -> list[Box]:
        if relation in self._unsure or relation not in self._survey.lefts or depth > _MAX_DEPTH:
            return []
        if (relation, box) not in self._known:
            self._known[relation, box] = []  # what a recursion meets
            self._known[relation, box] = self._left_over(relation, box, depth)
        return self._known[relation, box]

    def _left_over(self, relation: str, box: Box, depth: int) -> list[Box]:
        """Take from a box what each rule covers, the rules with fewest nonterminals first."""
        survey = self._survey
        indexes = survey.grammar.relations[relation]
        shapes = [survey.shapes[indexes[at]] for at in survey.lefts[relation].overlapping(box)]
        remaining = [box]
        for shape in sorted(shapes, key=lambda shape: len(shape.calls)):
            self._work += len(remaining) * (1 + len(shape.calls))
            if not remaining or self._work > _MAX_WORK:
                return []
            parts = (part for each in remaining for part in self._missed(shape, each, depth))
            remaining = list(dict.fromkeys(parts))[:_MAX_BOXES]
        return remaining

    def _missed(self, shape: Shape, box: Box, depth: int) -> Iterator[Box]:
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
