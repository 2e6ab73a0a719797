"""The check for rules that nothing leads to."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping

from pcru_studio.engine.errors import Diagnostic, Span
from pcru_studio.engine.grammar.terms import write_term
from pcru_studio.engine.grammar.values import Value
from .context import Box, CheckContext, hull, narrowed, pick
from .fixes import remove_statements

_MAX_WIDENINGS = 12  # times that a relation's box may grow, after which it takes everything


def passed_down(context: CheckContext, roots: Iterable[tuple[str, Box]]) -> Mapping[str, Box]:
    """For each relation that the roots lead to, a box round the arguments that it is given."""
    relations, everything = context.grammar.relations, context.bits.everything
    given: dict[str, Box] = {}
    visits = dict.fromkeys(relations, 0)
    pending = OrderedDict[str, None]()

    def give(relation: str, box: Box) -> None:
        known = given.get(relation)
        if relation in relations and (wider := hull([known or box, box])) != known:
            unbounded = visits[relation] > _MAX_WIDENINGS
            given[relation] = (everything,) * len(box) if unbounded else wider
            pending[relation] = None

    for root in roots:
        give(*root)
    while pending:
        relation, _ = pending.popitem(last=False)
        visits[relation] += 1
        for shape in (
            context.shapes[i] for i in relations[relation] if context.shapes[i].all_calls
        ):
            if (sets := narrowed(shape.sets, shape.left, given[relation])) is not None:
                for call in shape.all_calls:
                    give(call.term.relation, pick(sets, call.slots))
    return given


def start_roots(context: CheckContext) -> list[tuple[str, Box]]:
    start = context.start
    return [(call.term.relation, pick(start.sets, call.slots)) for call in start.calls]


def find_unreachable(context: CheckContext) -> Iterator[Diagnostic]:
    grammar = context.grammar
    given = passed_down(context, _roots(context))
    # A relation that other unreachable rules use cannot be removed alone: that would be an error.
    used = {child for name, below in context.below.items() for child in below if child != name}
    top = "the input line" if grammar.input else "start" if context.has_start else "the first rule"
    for relation, indexes in grammar.relations.items():
        if relation not in given:
            name = write_term(relation, ())
            statements = (context.origin(index).statement for index in indexes)
            fixes = () if relation in used else (remove_statements(f"Remove {name}", statements),)
            cause = "only unreachable rules use it" if relation in used else "no other rule uses it"
            message = f"{name} is unreachable from {top}: {cause}."
            yield Diagnostic("warning", context.head(indexes[0]), message, fixes)
            continue
        heads: dict[Span, tuple[int, int]] = {}
        for index in indexes:
            for position, values in enumerate(context.shapes[index].box):
                if values and not values & given[relation][position]:
                    heads.setdefault(context.head(index), (index, position))
        for span, (index, position) in heads.items():
            left = grammar.rules[index].left
            wanted = left.arguments[position]
            value = wanted if isinstance(wanted, Value) else f"a {wanted.type.name}"
            message = (
                f"{left} is unreachable from {top}: nothing gives it {value} as argument "
                f"{position + 1}."
            )
            fix = remove_statements("Remove the rule", [context.origin(index).statement])
            yield Diagnostic("warning", span, message, (fix,) if len(indexes) > len(heads) else ())


def _roots(context: CheckContext) -> Iterator[tuple[str, Box]]:
    """The relations that an input can name. It may hold any values, whatever `start` says."""
    grammar, bits = context.grammar, context.bits
    for template in grammar.input.templates() if grammar.input else ():
        yield template.relation, bits.of_template(template)
    named = [*(call.term.relation for call in context.start.calls), *context.document.mentioned]
    for relation in filter(grammar.relations.__contains__, named):
        yield relation, (bits.everything,) * grammar.arity(relation)
