"""The check for rules that cannot finish, whatever their arguments."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterator, Sequence

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.grammar.terms import write_term
from .context import Box, Boxes, CheckContext, RuleTerm, narrowed, pick
from .fixes import remove_rule

_MAX_TRIES = 30  # tries for each rule of a recursive group, after which all are taken to finish


class DeadEnds:
    """Finds a box round the arguments with which each rule can finish.

    A box may be too wide, never too narrow, so a rule that has none is surely a dead end.
    """

    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self.boxes: dict[str, Boxes] = {}
        self.diagnostics: list[Diagnostic] = []
        self.blamed: set[str] = set()  # the relations that have a dead end
        for group in context.groups:
            self._check_group(group)

    def _check_group(self, group: Sequence[str]) -> None:
        context, relations = self._context, self._context.grammar.relations
        found = self._fixed_point(group)
        dead = [index for index, box in found.items() if box is None]
        self.diagnostics += self._explain(group, dead)
        self.blamed.update(context.grammar.rules[index].left.relation for index in dead)
        # From here on a dead end is taken to finish, so that one mistake gives one message.
        for relation in group if dead or not found else ():
            boxes = [found.get(index) or context.shapes[index].box for index in relations[relation]]
            self.boxes[relation] = Boxes(boxes)

    def _fixed_point(self, group: Sequence[str]) -> dict[int, Box | None]:
        """Each rule's box, as a least fixed point. Empty if that takes too many tries."""
        context, relations = self._context, self._context.grammar.relations
        callers = defaultdict(list)
        for relation in group:
            self.boxes[relation] = Boxes([])
            for child in context.below[relation]:
                callers[child].append(relation)
        found: dict[int, Box | None] = {}
        pending = OrderedDict.fromkeys(reversed(group))
        tries = _MAX_TRIES * sum(len(relations[relation]) for relation in group)
        while pending:
            relation, _ = pending.popitem(last=False)
            if (tries := tries - len(relations[relation])) < 0:
                return {}
            for index in relations[relation]:
                outcome = self._try(index)
                found[index] = None if isinstance(outcome, RuleTerm | str) else outcome
            boxes = [box for index in relations[relation] if (box := found[index]) is not None]
            if boxes != self.boxes[relation].boxes:
                self.boxes[relation] = Boxes(boxes)
                pending |= dict.fromkeys(callers[relation])
        return found

    def _try(self, index: int) -> Box | RuleTerm | str:
        """A rule's box, or else the nonterminal or the printed variable that stops it."""
        shape = self._context.shapes[index]
        for name, slot in shape.printed.items():
            if not shape.sets[slot]:
                return name
        sets, before = shape.sets, None
        while sets != before:
            before = sets
            for call in shape.calls:
                relation = call.term.relation
                if relation in self.boxes and relation not in self._context.unsure:
                    box = self.boxes[relation].within(pick(sets, call.slots))
                    if box is None or (kept := narrowed(sets, call.slots, box)) is None:
                        return call
                    sets = kept
        return pick(sets, shape.left)

    def _explain(self, group: Sequence[str], dead: Sequence[int]) -> Iterator[Diagnostic]:
        context, grammar = self._context, self._context.grammar
        causes = {index: self._try(index) for index in dead}
        members = set(group)
        circular = [
            index
            for index, cause in causes.items()
            if isinstance(cause, RuleTerm)
            and cause.term.relation in members
            and not self.boxes[cause.term.relation].boxes
        ]
        for index in sorted(causes.keys() - circular):
            message = f"This rule is a dead end: {self._reason(index, causes[index])}."
            alone = len(grammar.relations[grammar.rules[index].left.relation]) == 1
            # With no start line, the rule after the first would become the start.
            moves_start = not (alone or index or context.has_start) and (
                grammar.rules[1].left != grammar.rules[0].left
            )
            fixes = () if alone or moves_start else (remove_rule(context.origin(index)),)
            yield Diagnostic("warning", grammar.spans[index], message, fixes)
        if circular and len(circular) == len(dead):
            stuck = (i for i in circular if not self.boxes[grammar.rules[i].left.relation].boxes)
            index = min(stuck)
            name = write_term(grammar.rules[index].left.relation, ())
            message = (
                f"{name} is a dead end: it can never finish, since each of its rules leads into a "
                "recursion with no way out. Add a rule that ends it."
            )
            yield Diagnostic("warning", grammar.spans[index], message)

    def _reason(self, index: int, cause: Box | RuleTerm | str) -> str:
        if not isinstance(cause, RuleTerm):
            return f"it prints {cause}, which can only be the missing value n"
        box = pick(self._context.shapes[index].sets, cause.slots)
        if not self._context.lefts[cause.term.relation].overlapping(box):
            return f"no rule matches {cause.term}"
        if self.boxes[cause.term.relation].within(box) is None:
            return f"no rule that matches {cause.term} can finish"
        return f"no values suit both {cause.term} and the rest of the rule"
