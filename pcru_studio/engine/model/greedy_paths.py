"""The choices behind a greedy text, and whether a later model would make the same ones."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import FORM, Values
from pcru_studio.engine.expansion.preferences import Preferences
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.treebank.change import GrammarChange
from pcru_studio.engine.treebank.input_edit import EditAnswers, InputEdit, InputRuleFinder
from pcru_studio.engine.treebank.kept import InputRules, ScopePlace, place_of
from pcru_studio.engine.treebank.treebanker import Treebanker
from .choice_point import Context
from .context.scores import ContextScorer, ContextScores
from .derivation import Derivation
from .generator import Model


class PathStep(NamedTuple):
    relation: str
    arguments: Values
    place: ScopePlace
    record: int | None
    parent: int
    options: tuple[int, ...]
    chosen: int


GreedyPath = tuple[PathStep, ...]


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
        preferences = Preferences(grammar)
        self._recursive = preferences.recursive
        self._steps: dict[PathStep, PathStep] = {}  # equal ones are one, to save room
        self.basis = Basis(
            context and context.cuts,
            {relation: self._odds(relation) for relation in grammar.relations},
            {name: tuple(grammar.rules_of(name)) for name in preferences.relations},
        )

    def of(self, derivation: Derivation) -> GreedyPath | None:
        """None where more than the odds of its rules decided it."""
        reading, owners = self.model.expander.matcher.use.reading, iter(derivation.form.owners)
        path, record = [], None
        for step in derivation.steps:
            compiled, left = step.compiled, step.compiled.rule.left
            if compiled.free or left.relation in self._recursive:
                return None
            if step.parent and not step.parent.parent:
                record = next(owners, None)
            if step.is_authors and step.parent:
                place = place_of(step.scope if left.relation in reading else None)
                symbol = left.relation, step.pool[: len(left.arguments)], place
                options = tuple(sorted([*step.rivals, compiled.index]))
                above = step.parent.compiled.index
                path.append(self.shared(PathStep(*symbol, record, above, options, compiled.index)))
        return tuple(path)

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
        marked = was.marked.keys() | now.marked.keys()
        self._remarked = {name for name in marked if was.marked.get(name) != now.marked.get(name)}
        self._same_odds = cache(
            lambda name: was.cuts == now.cuts and was.odds[name] == now.odds.get(name)
        )

    def carried(self, row: Row, path: GreedyPath, rules: InputRules | None) -> GreedyPath | None:
        """The path under the new model, or None if that may take another. `rules` are the old."""
        moved = self._change.moved
        if any(step.chosen not in moved or step.relation in self._remarked for step in path):
            return None
        edit = InputEdit(self._edit, row, True, rules)
        try:
            if edit.is_read_anew or edit.is_reframed:
                return None
            now = tuple(
                self._paths.shared(
                    PathStep(
                        *(relation, arguments, place, record, moved.get(parent, FORM)),
                        *(self._options(edit, relation, place, options), moved[chosen]),
                    )
                )
                for relation, arguments, place, record, parent, options, chosen in path
            )
            is_same = all(self._same_odds(step.relation) for step in path)
            return now if is_same or self._is_chosen(now, edit) else None
        except PcruError:
            return None

    def _options(
        self, edit: InputEdit, relation: str, place: ScopePlace, options: tuple[int, ...]
    ) -> tuple[int, ...]:
        if relation in self._paths.basis.marked:  # which is as it was, and may put twins aside
            return tuple(self._change.moved[rule] for rule in options)
        return edit.twins(relation, place, options)

    def _is_chosen(self, path: GreedyPath, edit: InputEdit) -> bool:
        counts, scorer = self._paths.model.counts, self._paths.scorer
        previous, scores = FORM, None
        for relation, arguments, place, record, parent, options, chosen in path:
            if not options[1:]:
                continue
            odds: Mapping[int, float]
            if scorer is None:
                odds = dict(zip(options, counts.probabilities(options), strict=True))
            elif place in edit.scopes:
                scores = scores or ContextScores(scorer, edit.form.records)
                symbol = relation, arguments, edit.scopes[place]
                odds = scores.of(symbol, options, Context(record, parent, previous))
            else:
                return False
            if max(options, key=odds.__getitem__) != chosen:
                return False
            previous = chosen
        return True
