"""The check for rules that say what another says."""

from collections.abc import Hashable, Iterable, Iterator, Mapping

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.grammar.terms import (
    Computed,
    Item,
    Nonterminal,
    Repeat,
    Rule,
    RuleGuard,
    Variable,
)
from pcru_studio.engine.records.fields import key_of
from .context import CheckContext
from .fixes import remove_rule


def find_duplicates(context: CheckContext) -> Iterator[Diagnostic]:
    grammar = context.grammar
    firsts: dict[Hashable, int] = {}
    for index, rule in enumerate(grammar.rules):
        first = firsts.setdefault(_meaning(rule), index)
        if first != index:
            own, other = grammar.spans[index], grammar.spans[first]
            line = context.origin(first).line.number
            where = f"line {line}" if own.file == other.file else f"line {line} of {other.file}"
            message = (
                f"This rule is a duplicate of {grammar.rules[first].text}, on {where}. "
                "The two would split their count."
            )
            yield Diagnostic("warning", own, message, (remove_rule(context.origin(index)),))


def _meaning(rule: Rule) -> Hashable:
    """A key that ignores a rule's weight, its variables' names and the quoting of its words."""
    names: dict[str, int] = {}

    def known(variable: Variable) -> Hashable:
        if isinstance(variable, Computed):
            return _computation(variable.expression, {v.name: known(v) for v in variable.reads})
        return names.setdefault(variable.name, len(names)), variable.type.values

    def parts(items: Iterable[Item]) -> Iterator[Hashable]:
        for item in items:
            if isinstance(item, Nonterminal):
                # A constant on the right may be printed, so its spelling counts there.
                arguments = (
                    known(a) if isinstance(a, Variable) else a.key if item is rule.left else a
                    for a in item.arguments
                )
                yield Nonterminal, item.relation, *arguments
            elif isinstance(item, Repeat):
                source = item.source and known(item.source)
                yield Repeat, item.keyword, item.conjunction, source, *parts(item.right)
            elif item.variables():
                yield tuple(p if isinstance(p, str) else known(p.content) for p in item.parts)
            elif text := "".join(item.fixed):
                words = text.split(" ")
                yield from words if all(map(str.isalnum, words)) else [text]

    meaning = tuple(parts((rule.left, *rule.right)))
    if not (guard := rule.guard):
        return meaning
    when = guard.when and known(guard.when)
    return RuleGuard, frozenset(map(known, guard.says)), when, guard.otherwise, meaning


def _computation(expression: Expression, variables: Mapping[str, Hashable]) -> Hashable:
    """A key that ignores brackets which change nothing, and how a field's name is spelled."""
    match expression:
        case ex.VariableName(name):
            return variables[name]
        case ex.FieldName():
            return key_of(expression)
        case ex.Constant():
            return expression
        case ex.Bracketed((inner,)):
            return _computation(inner, variables)
        case ex.Member(of, name):
            return ex.Member, _computation(of, variables), key_of(name)
    own = [getattr(expression, name, "") for name in ("function", "operators", "keyword", "table")]
    return (
        type(expression).__name__,
        *own,
        *(_computation(part, variables) for part in expression.operands),
    )
