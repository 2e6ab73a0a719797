"""The check for rules that say what another says."""

from collections.abc import Hashable, Iterator

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Repeat, Rule, Variable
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
            return variable.name
        return names.setdefault(variable.name, len(names)), variable.type.values

    meaning: list[Hashable] = [rule.guard]
    for item in (rule.left, *rule.right):
        if isinstance(item, Nonterminal):
            # A constant on the right may be printed, so its spelling counts there.
            arguments = (
                known(a) if isinstance(a, Variable) else a.key if item is rule.left else a
                for a in item.arguments
            )
            meaning.append((Nonterminal, item.relation, *arguments))
        elif isinstance(item, Repeat):
            meaning.append(str(item))
        elif item.variables():
            meaning.append(tuple(p if isinstance(p, str) else known(p.content) for p in item.parts))
        elif text := "".join(item.fixed):
            words = text.split(" ")
            meaning += words if all(map(str.isalnum, words)) else [text]
    return tuple(meaning)
