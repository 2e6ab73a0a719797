"""A pCRU generator: a base generator with its decision-maker and n-gram model."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import NoRealisationError
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.field_warnings import input_warnings
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.forest.packed import Forest
from pcru_studio.engine.forest.pin import Place, pin
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.log import PACKAGE_LOG
from pcru_studio.engine.records.python_values import Fields
from pcru_studio.engine.writing.words import text_from
from .context.scores import ContextOdds, ContextScorer, ContextScores
from .context.weights import ContextWeights
from .derivation import Derivation
from .greedy import Greedy
from .modes import MODES, Modes
from .ngram import NgramModel
from .ngram_search import NgramSearch
from .odds import Odds
from .realisation import Forced, Realisation, text_of, trace
from .rule_counts import RuleCounts
from .variants import check_count, variants

Input = str | Fields | Sequence[Fields] | Row | Form


@dataclass(frozen=True)
class Training:
    """How a model was trained, and on how many rows of each status."""

    raw: bool = False
    full: int = 0
    partial: int = 0
    none: int = 0
    estimator: str = "equal"
    likelihoods: tuple[float, ...] = ()  # the corpus's log likelihood, round by round of EM


class Model:
    """Generates texts. Without counts, it goes by the rules' weights. Threads may share it."""

    system = "pcru"

    def __init__(
        self,
        grammar: Grammar,
        counts: RuleCounts | None = None,
        ngram: NgramModel | None = None,
        training: Training | None = None,
        context: ContextWeights | None = None,
        mode: str = MODES[0],
    ) -> None:
        self.grammar = grammar
        self.mode = mode  # in which it generates unless it is told another
        self.counts = counts or RuleCounts(grammar, [0.0] * len(grammar.rules))
        self.ngram = ngram or NgramModel(2, {})
        self.training = training
        self.expander = Expander(grammar)
        self.context = context
        self._scorer = ContextScorer(context, self.counts) if context else None
        self._shared: tuple[Odds, NgramSearch] | None = None
        self._greedy = Greedy(self.expander.matcher, self.counts)
        self._lock = threading.Lock()
        self._check_names = lru_cache(maxsize=256)(partial(_warn_of_typos, grammar))

    def __reduce__(self) -> tuple[object, ...]:
        """Other processes get the parameters, and not the caches."""
        return Model, (
            self.grammar,
            self.counts,
            self.ngram,
            self.training,
            self.context,
            self.mode,
        )

    @property
    def decision_maker(self) -> str:
        return "paper" if self.context is None else "context"

    @property
    def rule_model(self) -> "Model":
        return self

    def with_grammar(self, grammar: Grammar) -> "Model":
        """The same model over an edited grammar. New rules start with no count."""
        counts = RuleCounts.from_texts(grammar, self.counts.by_text())
        return Model(grammar, counts, self.ngram, self.training, self.context, self.mode)

    def with_mode(self, mode: str) -> "Model":
        return Model(self.grammar, self.counts, self.ngram, self.training, self.context, mode)

    def generate(self, input: Input, mode: str | None = None, seed: int = 0) -> str:
        """The text for an input: a string for the grammar's reader, a row, or dicts of fields."""
        with self._lock:
            form, mode = self.checked_form(input), self.mode if mode is None else mode
            words = self._greedy.words(form, self._scores(form)) if mode == "greedy" else None
            if words is not None:
                return text_from(words, self.grammar.output, self.grammar.language)
            modes = self._modes(form, {})
            return text_of(modes.expansion.space, modes.choose(mode, seed))

    def variants(self, input: Input, count: int) -> list[str]:
        """Different texts for an input, likeliest first: `count` of them, or all that there are."""
        check_count(count)
        with self._lock:
            return variants(self._modes(self.checked_form(input), {}), count)

    def derive(self, input: Input, mode: str | None = None, seed: int = 0) -> Derivation:
        """The rules and words of the text that `generate` gives."""
        with self._lock:
            modes = self._modes(input, {})
            return Derivation(
                modes.expansion, modes.choose(self.mode if mode is None else mode, seed)
            )

    def realise(
        self,
        input: Input,
        mode: str | None = None,
        seed: int = 0,
        forced: Forced | None = None,
        *,
        with_closed: bool = False,
    ) -> Realisation:
        """The same text as `generate` gives, with the choices that made it.

        `with_closed` adds, to each choice, why the other rules of its symbol did not apply.
        """
        with self._lock:
            modes = self._modes(input, forced or {})
            tree = modes.choose(self.mode if mode is None else mode, seed)
            return trace(modes.expansion, tree, modes.decision_maker, with_closed=with_closed)

    def form(self, input: Input) -> Form:
        forms = self.expander.forms
        if isinstance(input, Form):
            return input
        if isinstance(input, Row):
            return forms.of_row(input)
        return forms.read(input) if isinstance(input, str) else forms.of_python(input)

    def checked_form(self, input: Input) -> Form:
        """As `form`, but log a warning for a misspelt field, which would count as missing."""
        form = self.form(input)
        if not isinstance(input, (Row, Form)):
            for record in form.records:
                self._check_names(tuple(record))
        return form

    def _modes(self, input: Input, forced: Forced) -> Modes:
        expansion = self.expander.expand(self.form(input))
        space = expansion.space
        if self._shared is None or self._shared[0].space is not space:
            self._shared = Odds(space, self.counts), NgramSearch(self.ngram, space)
        odds, search = self._shared
        if forced:
            expansion = replace(expansion, forest=self._pinned(expansion, forced))
        scores = self._scores(expansion.form)
        return Modes(expansion, ContextOdds(scores, odds) if scores else odds, odds, search)

    def _scores(self, form: Form) -> ContextScores | None:
        return ContextScores(self._scorer, form.records) if self._scorer else None

    def _pinned(self, expansion: Expansion, forced: Forced) -> Forest:
        def allowed(place: Place, label: int) -> bool:
            rule = expansion.space.rule(label)
            return place not in forced or self.grammar.rules[rule].text == forced[place]

        if pinned := pin(expansion.forest, forced, allowed):
            return pinned
        raise NoRealisationError("No derivation of this input makes the forced choices.")


def _warn_of_typos(grammar: Grammar, names: Sequence[str]) -> None:
    record = dict.fromkeys(names, "")
    for typo in input_warnings(grammar.input, [record], grammar.lets, only_typos=True):
        _warn_once(typo)


@lru_cache(maxsize=256)
def _warn_once(message: str) -> None:
    PACKAGE_LOG.warning(message)
