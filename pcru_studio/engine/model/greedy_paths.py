"""The choices behind a greedy text, and whether a later model would make the same ones."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import FORM, CompiledRule, Symbol, Values
from pcru_studio.engine.expansion.data_rules import is_hidden
from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.expansion.preferences import Preferences
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.forest.packed import Forest
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.treebank.change import GrammarChange
from pcru_studio.engine.treebank.input_edit import EditAnswers, InputEdit, InputRuleFinder
from pcru_studio.engine.treebank.kept import InputRules, ScopePlace, place_of
from pcru_studio.engine.treebank.treebanker import Treebanker
from .choice_point import Context
from .context.scores import ContextScorer, ContextScores
from .derivation import AppliedRule, Derivation
from .generator import Model


class PathStep(NamedTuple):
    """One use of a rule of the author's."""

    relation: str
    arguments: Values
    place: ScopePlace
    record: int | None
    parent: int | None  # an earlier step
    options: tuple[int, ...]
    chosen: int


class GreedyPath(NamedTuple):
    steps: tuple[PathStep, ...]
    turns: tuple[bool, ...]  # whether a `rest` goes on, each time that it might


class Basis(NamedTuple):
    """All of a model that decides each relation's choices, apart from which rules can finish."""

    cuts: object
    odds: Mapping[str, Hashable]
    marked: Mapping[str, Hashable]  # the rules of the relations that have preferences


class GreedyPaths:
    """Takes down one model's paths."""

    def __init__(self, model: Model) -> None:
        self.model, grammar, context = model, model.grammar, model.context
        self.scorer = ContextScorer(context, model.counts) if context else None
        self.preferences = preferences = Preferences(grammar)
        self._steps: dict[PathStep, PathStep] = {}  # equal ones are one, to save room
        self.basis = Basis(
            context and context.cuts,
            {relation: self._odds(relation) for relation in grammar.relations},
            {name: tuple(grammar.rules_of(name)) for name in preferences.relations},
        )

    def of(self, derivation: Derivation) -> GreedyPath | None:
        """None where more than the odds of its rules decided it."""
        reading, owners = self.model.expander.matcher.use.reading, iter(derivation.form.owners)
        steps, turns, record = list[PathStep](), list[bool](), None
        numbers: dict[AppliedRule | None, int | None] = {None: None}  # of the nearest author's step
        for step in derivation.steps:
            compiled, left = step.compiled, step.compiled.rule.left
            if compiled.free or left.relation in self.preferences.recursive:
                return None
            if step.parent and not step.parent.parent:
                record = next(owners, None)
            numbers[step] = len(steps) if step.is_authors else numbers[step.parent]
            if step.is_authors:
                place = place_of(step.scope if left.relation in reading else None)
                symbol = left.relation, step.pool[: len(left.arguments)], place
                choice = tuple(sorted([*step.rivals, compiled.index])), compiled.index
                steps.append(self.shared(PathStep(*symbol, record, numbers[step.parent], *choice)))
            elif compiled.repeat and not compiled.repeat.source:
                turns.append(bool(compiled.children))
        return GreedyPath(tuple(steps), tuple(turns))

    def derivation(self, row: Row, path: GreedyPath) -> Derivation:
        """The derivation that takes a path, without the rivals of its rules."""
        form, matcher = self.model.form(row), self.model.expander.matcher
        space, steps, turns = Space(matcher), iter(path.steps), iter(path.turns)
        compiled: CompiledRule = matcher.of_form(form)
        pending: list[Symbol] = [(compiled.rule.left.relation, (), None)]
        while pending:
            relation, arguments, scope = symbol = pending.pop()
            if node := len(space.symbols):
                rules = matcher.patterns(relation)
                if is_hidden(relation):
                    compiled = rules[next(turns) if rules[1:] else 0]
                else:
                    compiled = rules[
                        self.model.grammar.relations[relation].index(next(steps).chosen)
                    ]
            pool = compiled.completed(arguments + compiled.constants, scope)
            assert pool is not None, "a path has only rules that apply"
            space.symbols.append(symbol)
            space.steps.append((node, compiled, pool))
            space.edges.append([(node, ())])
            pending += reversed(compiled.below(pool, scope))
        tree = [edges[0] for edges in space.edges]
        return Derivation(Expansion(form, space, Forest(space.edges, 0)), tree)

    def shared(self, step: PathStep) -> PathStep:
        return self._steps.setdefault(step, step)

    def _odds(self, relation: str) -> Hashable:
        grammar, weights, scorer = self.model.grammar, self.model.counts.weights, self.scorer
        own, texts = grammar.relations[relation], grammar.rules
        rules = [(texts[at].text, texts[grammar.originals[at]].text, weights[at]) for at in own]
        if scorer is None:
            return tuple(rules)
        rows = (tuple(sorted(scorer.row(at).items())) for at in own)
        return *rules, *rows, *map(str, scorer.features.values.printed(relation))


class PathCheck:
    """Carries paths over an edit and a training, at a fraction of the cost of generating."""

    def __init__(self, old: Grammar, was: Basis, paths: GreedyPaths) -> None:
        treebanker, now = Treebanker(paths.model.grammar), paths.basis
        self._paths, self._change = paths, GrammarChange(old, treebanker)
        self._edit = EditAnswers(self._change, treebanker, InputRuleFinder(treebanker))
        self._was_marked = was.marked.keys()
        self._newly_marked = now.marked.keys() - was.marked.keys()
        self._same_marks = {name for name in now.marked if was.marked.get(name) == now.marked[name]}
        self._same_odds = cache(
            lambda name: was.cuts == now.cuts and was.odds[name] == now.odds.get(name)
        )

    def carried(
        self, row: Row, path: GreedyPath, was: InputRules | None, now: InputRules | None
    ) -> GreedyPath | None:
        """The new model's path, or None if it may have other frames."""
        edit = InputEdit(self._edit, row, True, was)
        with suppress(PcruError):
            if not edit.is_read_anew and (not edit.is_reframed or edit.keeps_forest(now)):
                steps = self._steps(path.steps, edit)
                return None if steps is None else GreedyPath(steps, path.turns)
        return None

    def has_same_rules(self, was: GreedyPath, now: GreedyPath) -> bool:
        pairs = zip(was.steps, now.steps, strict=True)
        return all(self._change.moved.get(old.chosen) == new.chosen for old, new in pairs)

    def _steps(self, old: Sequence[PathStep], edit: InputEdit) -> tuple[PathStep, ...] | None:
        change, counts, scorer = self._change, self._paths.model.counts, self._paths.scorer
        is_same = all(self._same_odds(step.relation) for step in old)
        steps, previous, scores = list[PathStep](), FORM, None
        for relation, arguments, place, record, parent, was_among, was in old:
            if not (options := self._options(edit, relation, place, was_among)):
                return None
            odds: Mapping[int, float]
            if not options[1:]:
                odds = {options[0]: 1}
            elif is_same and was in change.moved and relation not in self._newly_marked:
                odds = {change.moved[was]: 1}
            elif scorer is None:
                odds = dict(zip(options, counts.probabilities(options), strict=True))
            elif place in edit.scopes:
                scores = scores or ContextScores(scorer, edit.form.records)
                context = Context(
                    record, FORM if parent is None else steps[parent].chosen, previous
                )
                odds = scores.of((relation, arguments, edit.scopes[place]), options, context)
            else:
                return None
            chosen = max(odds, key=odds.__getitem__)
            if change.new.bare[chosen] != change.old.bare[was]:
                return None
            previous = chosen if options[1:] else previous
            is_same = is_same and len(options) == len(was_among)
            step = PathStep(relation, arguments, place, record, parent, options, chosen)
            steps.append(self._paths.shared(step))
        return tuple(steps)

    def _options(
        self, edit: InputEdit, relation: str, place: ScopePlace, old: tuple[int, ...]
    ) -> tuple[int, ...]:
        """None at all where it is not known what the old preferences put aside."""
        if relation in self._was_marked:
            return (
                tuple(map(self._change.moved.__getitem__, old))
                if relation in self._same_marks
                else ()
            )
        options = edit.twins(relation, place, old)
        if relation in self._newly_marked:
            return tuple(sorted(self._paths.preferences.kept(options)))
        return options
