"""The difference between two grammars, as far as it bears on parsing.

A rule's *frame* is the rule without its fixed words. Frames alone decide which rules apply to an
input and can finish, so an edit that keeps a relation's frames changes only what its words match.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, cached_property

from pcru_studio.engine.corpus.markup import markup_of
from pcru_studio.engine.expansion.data_rules import DataRule
from pcru_studio.engine.expressions.evaluator import Evaluator
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import (
    NEVER,
    Computed,
    Item,
    Repeat,
    Rule,
    Terminal,
    flattened,
    nonterminals,
)
from pcru_studio.engine.graph import reachable
from .otherwise import OtherwiseRules
from .parse import searchable
from .reach import Reach
from .treebanker import Treebanker
from .vocabulary import GrammarVocabulary, needs_joins


class Version:
    """One of the two grammars, with the number of each rule's frame."""

    def __init__(
        self, grammar: Grammar, otherwise: OtherwiseRules, numbers: dict[Hashable, int]
    ) -> None:
        self.grammar, self.outermost = grammar, otherwise.outermost
        self.use = use = otherwise.expander.matcher.use
        # A bare frame is without the rule's `when`, too.
        self.bare = [
            numbers.setdefault((_bare_frame(rule), at in otherwise.optional_parts), len(numbers))
            for at, rule in enumerate(grammar.rules)
        ]
        self.frames = [
            numbers.setdefault((bare, rule.guard and rule.guard.when), len(numbers))
            for bare, rule in zip(self.bare, grammar.rules, strict=True)
        ]
        self.known_frames = set(self.frames)
        self.compiled = cache(lambda at: DataRule(at, grammar.rules[at], use, lambda *_: None))
        self.below = cache(self._below)

    def indexes(self, relation: str) -> Sequence[int]:
        return self.grammar.relations.get(relation, ())

    def frames_of(self, relation: str) -> set[int]:
        return {self.frames[index] for index in self.indexes(relation)}

    def traits(self, relation: str) -> Hashable:
        """What the rules that call a relation depend on, beyond its own rules."""
        use, grammar = self.use, self.grammar
        places = range(grammar.arity(relation))
        printed = tuple(use.is_printed(relation, at) for at in places)
        types = tuple(grammar.argument_type(relation, at) for at in places)
        return relation in use.reading, relation in use.saying, printed, types

    def in_lists(self) -> set[str]:
        """The relations whose record may be an item of a list."""
        items = (item for rule in self.grammar.rules for item in flattened(rule.right))
        lists = (item for item in items if isinstance(item, Repeat) and item.source)
        return set[str]().union(*(self.below(call.relation) for call in nonterminals(lists)))

    def _below(self, relation: str) -> frozenset[str]:
        """A relation, and all that it can lead to."""
        return frozenset(reachable([relation], self._calls.__getitem__))

    @cached_property
    def _calls(self) -> defaultdict[str, set[str]]:
        calls = defaultdict[str, set[str]](set)
        for rule in self.grammar.rules:
            calls[rule.left.relation].update(call.relation for call in nonterminals(rule.right))
        return calls


class GrammarChange:
    """Rules that were removed are numbered as in the old grammar, and added ones as in the new."""

    def __init__(self, old: Grammar, treebanker: Treebanker) -> None:
        new, numbers = treebanker.grammar, dict[Hashable, int]()
        self._vocabulary = treebanker.vocabulary
        self.old = Version(old, OtherwiseRules(old), numbers)
        self.new = Version(new, treebanker.goals.otherwise, numbers)
        self.affects_all = _row_settings(old) != _row_settings(new)
        before, after = _numbered(old.rules), _numbered(new.rules)
        self.moved = {index: after[rule] for rule, index in before.items() if rule in after}
        self.removed = frozenset(before.values()) - self.moved.keys()
        self.added = frozenset(after.values()) - set(self.moved.values())
        self.is_in_place = all(was == now for was, now in self.moved.items())
        self.is_empty = self.is_in_place and not (self.added or self.removed)
        changed = [old.rules[at] for at in self.removed] + [new.rules[at] for at in self.added]
        self.relations = {rule.left.relation for rule in changed} | self.reframed
        self.has_joins = needs_joins(new)
        self.gains_joins = self.has_joins != needs_joins(old)
        fields = [set(each.input.fields) if each.input else None for each in (old, new)]
        self.reads_other_fields = fields[0] != fields[1]
        self.other_marks = set(GrammarVocabulary(old).marks) ^ set(self._vocabulary.marks)
        # An unbound variable reads a text by the values that the grammar names.
        values = set(old.named_values) ^ set(new.named_values)
        self.values = [
            " ".join(self._vocabulary.keys(v.text)) for v in values if isinstance(v.key, str)
        ]
        self.successors = cache(self._successors)
        self.phrases = cache(self._phrases)
        self.reach = cache(lambda left: Reach(new, left))

    @cached_property
    def reframed(self) -> set[str]:
        """The relations that have gained or lost a frame."""
        old, new = self.old, self.new
        names = old.grammar.relations.keys() | new.grammar.relations.keys()
        return {name for name in names if old.frames_of(name) != new.frames_of(name)}

    @cached_property
    def reframed_rules(self) -> list[Rule]:
        return [
            rule
            for own, other in ((self.old, self.new), (self.new, self.old))
            for rule, frame in zip(own.grammar.rules, own.frames, strict=True)
            if frame not in other.known_frames
        ]

    @cached_property
    def lost(self) -> int:
        """A bit for each old rule whose frame is gone."""
        frames = enumerate(self.old.frames)
        return sum(1 << at for at, frame in frames if frame not in self.new.known_frames)

    @cached_property
    def gained(self) -> int:
        """A bit for each rule whose frame is new."""
        frames = enumerate(self.new.frames)
        return sum(1 << at for at, frame in frames if frame not in self.old.known_frames)

    @cached_property
    def shifted(self) -> set[str]:
        """The relations whose callers now apply in another way, though they are as they were."""
        old, new = self.old, self.new
        if not (self.reframed and new.grammar.has_expressions):
            return set()
        shared = old.grammar.relations.keys() & new.grammar.relations.keys()
        return {relation for relation in shared if old.traits(relation) != new.traits(relation)}

    @cached_property
    def testable(self) -> set[str]:
        """The reframed relations for which a record alone shows whether the edit matters."""
        old, new = self.old, self.new
        untestable = old.in_lists() | new.in_lists()
        for relation in self.reframed:
            rules = (*old.grammar.rules_of(relation), *new.grammar.rules_of(relation))
            untestable |= set() if all(map(_is_flat, rules)) else {relation}
        return self.reframed - untestable

    @cached_property
    def calls_changed(self) -> bool:
        return any(any(nonterminals(rule.right)) for rule in self.reframed_rules)

    @cached_property
    def rules_interact(self) -> bool:
        """Whether other rules decide if some rule applies, or how its arguments are read."""
        rules = (*self.old.grammar.rules, *self.new.grammar.rules)
        handed = (a for rule in rules for call in nonterminals(rule.right) for a in call.arguments)
        return any(rule.is_otherwise for rule in rules) or any(
            isinstance(a, Computed) for a in handed
        )

    def _successors(self, rules: int) -> int:
        """The new rules that may do as some old ones did. Both are sets of bits."""
        old, new, found = self.old, self.new, 0
        while rules:
            at = rules.bit_length() - 1
            rules ^= 1 << at
            if (relation := old.grammar.rules[at].left.relation) in self.relations:
                found |= sum(1 << n for n in new.indexes(relation) if new.bare[n] == old.bare[at])
            else:
                found |= 1 << self.moved[at]
        return found

    def _phrases(self, rule: int) -> list[str]:
        return list(map(searchable, self._vocabulary.phrases(self.new.grammar.rules[rule])))


def _is_flat(rule: Rule) -> bool:
    calls = nonterminals((rule.left, *rule.right))
    return not (rule.free_variables() or any(call.arguments for call in calls))


def _bare_frame(rule: Rule) -> Hashable:
    guard = (rule.guard.says, rule.guard.otherwise) if rule.guard else ((), False)
    return rule.left, guard, NEVER in rule.marks, rule.right_text == '""', _frame(rule.right)


def _frame(items: Sequence[Item]) -> Hashable:
    terminals = (item for item in items if isinstance(item, Terminal))
    printed = Counter(variable for item in terminals for variable in set(item.variables()))
    calls = tuple(
        (item.keyword, item.source, _frame(item.right)) if isinstance(item, Repeat) else item
        for item in items
        if not isinstance(item, Terminal)
    )
    # Only a recursion at a rule's very end has no limit.
    ends_in_word = bool(calls) and isinstance(items[-1], Terminal)
    return calls, frozenset(printed.items()), ends_in_word


def _numbered(rules: Iterable[Rule]) -> dict[Hashable, int]:
    """Each rule's index, by its sides and their types but not its weight. Copies stay apart.

    `[never]` counts, since it may let an `otherwise` rule apply.
    """
    copies: Counter[Hashable] = Counter()
    numbered: dict[Hashable, int] = {}
    for index, rule in enumerate(rules):
        # By its text too, since values that are equal may be spelled differently.
        key = rule.text, rule.left, rule.right, rule.guard, NEVER in rule.marks
        copies[key] += 1
        numbered[key, copies[key]] = index
    return numbered


def _row_settings(grammar: Grammar) -> tuple[object, ...]:
    """What decides how every row is read, apart from the rules."""
    line, arguments = grammar.input, list[object]()
    if line:
        places = [(t.relation, len(t.arguments)) for t in line.templates()]
        arguments += (grammar.argument_type(name, i) for name, size in places for i in range(size))
    else:  # an input in rule syntax may name any relation or type
        arguments += grammar.types, {name: grammar.arity(name) for name in grammar.relations}
    matching = "a_an" in grammar.output, markup_of(grammar.output), grammar.language
    definitions = grammar.lets, grammar.tables, list(grammar.say.items())
    evaluating = grammar.has_expressions and (Evaluator(grammar).tests_positions,)
    reading = line and (line.reader, line.items)
    return grammar.start, reading, matching, definitions, evaluating, arguments
