"""The checks for rules that the `say` line keeps from ever being used, or knows nothing of."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pcru_studio.engine.errors import Diagnostic, Fix
from pcru_studio.engine.expansion.data_use import DataUse, said_field
from pcru_studio.engine.grammar.expression import Expression, field_path
from pcru_studio.engine.grammar.terms import Item, Nonterminal, Repeat, flattened, nonterminals
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.syntax.hints import closest, did_you_mean, rewrites
from .conditions.examples import ExampleSearch
from .context import CheckContext
from .fixes import add_says, insert, remove_rule

_MOST_EXAMPLES = 6


class SayRules:
    def __init__(self, context: CheckContext, search: ExampleSearch) -> None:
        self._context, self._grammar, self._search = context, context.grammar, search
        self._examples = 0
        self.printed_twice: set[str] = set()  # the keys of the fields
        self.diagnostics = [*self._twice(), *self._silent(), *self._not_listed()]

    def _twice(self) -> Iterator[Diagnostic]:
        for index, ways in self._search.graph.ways.items():
            # In a list's item, the same name is another field.
            counts = (Counter(k for k in way.shown if k not in way.claimed) for way in ways)
            twice = set.intersection(*({k for k, n in each.items() if n > 1} for each in counts))
            if index is not None and (key := min(twice, default="")):
                self.printed_twice.add(key)
                field = self._grammar.say[key]
                message = (
                    f"This rule prints {field} twice, and say asks for exactly once, so it is "
                    f"never used where {field} is given{self._example(', as in', index, field)} "
                    f"To count both as one, write says {field} before the arrow."
                )
                fixes = add_says(self._context.origin(index).statement, field)
                yield Diagnostic("warning", self._grammar.spans[index], message, fixes)

    def _silent(self) -> Iterator[Diagnostic]:
        grammar, use = self._grammar, self._search.use
        for relation in _must_say(self._context, use):
            indexes = grammar.relations[relation]
            for index in indexes:
                rule = grammar.rules[index]
                if not (use.claimed(rule) or _may_say(use, rule.right) or self._unlisted(index)):
                    message = (
                        "This rule says no field of the say line, so {rest: ...} never uses it"
                        f"{self._example(', not even for', index)} Print such a field, or name "
                        "one after says."
                    )
                    fixes = (remove_rule(self._context.origin(index)),) if indexes[1:] else ()
                    yield Diagnostic("warning", grammar.spans[index], message, fixes)

    def _unlisted(self, index: int) -> list[Expression]:
        guard = self._grammar.rules[index].guard
        fields = (said_field(each.expression) for each in (guard.says if guard else ()))
        return [field for field in fields if not self._search.use.said_by(field)]

    def _not_listed(self) -> Iterator[Diagnostic]:
        context, seen = self._context, set()
        for index in range(len(self._grammar.rules)):
            for field in self._unlisted(index):
                names = field_path(field)
                if not names or (key := "_".join(map(key_of, names))) in seen:
                    continue
                seen.add(key)
                span = context.places.of_name(names[-1])
                close = "" if names[1:] else closest(key, map(str, self._grammar.say.values()))
                lacks = "the say line lacks it" if self._grammar.say else "there is no say line"
                message = (
                    f"This rule says {field}, but {lacks}, so a text may leave it out or repeat "
                    f"it{self._example(', as for', index)}{did_you_mean(close)}"
                )
                yield Diagnostic(
                    "warning", span, message, (*rewrites(span, close), *self._listing(field))
                )

    def _listing(self, field: Expression) -> Iterator[Fix]:
        document = self._context.document
        for line in document.lines_of("say")[-1:]:
            yield Fix(f"Add {field} to the say line", (insert(line, line.node.end, f", {field}"),))
        for line in () if self._grammar.say else document.lines_of("input"):
            yield Fix(f"Add say {field}", (insert(line, 0, f"say {field}\n"),))

    def _example(self, opening: str, index: int, *given: Expression) -> str:
        """The end of a sentence, with an input to which a rule applies if one is found."""
        self._examples += 1
        ways = self._search.graph.ways.get(index, []) if self._examples <= _MOST_EXAMPLES else []
        example = self._search.using(ways[0], given) if ways else None
        return (
            f"{opening} this input: {example.data.text}." if example and example.data.cells else "."
        )


def _may_say(use: DataUse, items: Sequence[Item]) -> bool:
    parts = list(flattened(items))
    has_rest = any(isinstance(item, Repeat) and not item.source for item in parts)
    below = any(call.relation in use.saying for call in nonterminals(items))
    return has_rest or below or bool(use.printed(parts))


def _must_say(context: CheckContext, use: DataUse) -> list[str]:
    """The relations that are used only where a turn of a `rest` relies on them to say a field."""
    grammar = context.grammar
    relied_on: defaultdict[str | None, list[str]] = defaultdict(list)  # by a `rest` if None

    def note(user: str | None, items: Sequence[Item]) -> None:
        calls = [item for item in items if isinstance(item, Nonterminal)]
        saying = [call for call in calls if call.relation in use.saying]
        for call in saying or (calls[:1] if user is None else ()):
            if not _may_say(use, [item for item in items if item is not call]):
                # A field that is handed on counts as said by the rule that hands it on.
                relied_on[user] += [] if use.printed([call]) else [call.relation]

    rests = [
        item
        for rule in grammar.rules
        if not rule.is_plain
        for item in flattened(rule.right)
        if isinstance(item, Repeat) and not item.source
    ]
    for rest in rests:
        note(None, rest.right)
    items = (*grammar.start, *(item for rule in grammar.rules for item in rule.right))
    uses = Counter(call.relation for call in nonterminals(items if rests else ()))
    uses.update(each.relation for each in (grammar.input.templates() if grammar.input else ()))
    found: list[str] = []
    pending: list[str | None] = [None]
    for user in pending:
        for rule in grammar.rules_of(user) if user else ():
            if not use.claimed(rule):
                note(user, rule.right)
        for relation in relied_on[user]:
            uses[relation] -= 1
            if not uses[relation]:
                found.append(relation)
                pending.append(relation)
    return found
