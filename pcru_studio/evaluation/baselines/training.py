"""Training the PSCFG and PBSMT generators."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.garbage_collection import uncollected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.ngram import NgramModel
from pcru_studio.engine.progress import Progress, no_progress
from pcru_studio.evaluation.metrics.segments import References, words
from . import mert, phrases, synchronous
from .alignment import align
from .examples import AlignedExample, read_examples
from .generator import METHODS, LearnedSystem, Parameters
from .rules import RuleOccurrence, estimate, weigh
from .scoring import DerivationFeatures, LanguageModel

# Moses's untuned weights. As in the paper, only the PSCFG systems are tuned.
PHRASE_WEIGHTS = DerivationFeatures(
    0.2, 0.2, 0.2, 0.2, words=1.0, language_model=0.5, distortion=0.3
)
STARTING_WEIGHTS = DerivationFeatures(0.2, 0.2, 0.2, 0.2, words=0.5, language_model=0.5)

_FOLDS = 3  # each is decoded by a model of the others
_TUNING_INPUTS = 180
_MIN_TUNING_INPUTS = 30
_TUNING_ROUNDS = 3
_MOST_ROUNDS = 8  # while the texts are far from the references in length
_LENGTH_TOLERANCE = 0.15
_STEPS = 3 + _TUNING_ROUNDS

_Build = Callable[[Sequence[int]], LearnedSystem]


@uncollected()
def train(
    system: str, grammar: Grammar, rows: Sequence[Row], progress: Progress = no_progress
) -> LearnedSystem:
    """Align the rows, extract and score their rules, and tune the weights if the system does."""
    method = METHODS[system]

    def step(number: int) -> Progress:
        return lambda done, total: progress(100 * number + 100 * done // total, 100 * _STEPS)

    lexicon, examples = read_examples(grammar, rows, method.nested)
    brackets = method.nested and not method.synchronous
    pairs = [e.pair.with_brackets(e.meaning) if brackets else e.pair for e in examples]
    found: list[list[RuleOccurrence]] = []
    for example, aligned in zip(examples, weigh(pairs, align(pairs, step(0))), strict=True):
        step(1)(len(found), len(examples))
        if method.synchronous:
            found.append(list(synchronous.extract(example.meaning, aligned)))
        else:
            found.append(list(phrases.extract(aligned)))

    def build(
        chosen: Sequence[int], weights: DerivationFeatures = STARTING_WEIGHTS
    ) -> LearnedSystem:
        table = estimate(chain.from_iterable(found[at] for at in chosen))
        ngram = NgramModel.train((pairs[at].words for at in chosen), LanguageModel.ORDER)
        return LearnedSystem(
            system, grammar, Parameters(len(chosen), lexicon, table, ngram, weights)
        )

    weights = _tune(examples, build, step) if method.synchronous else PHRASE_WEIGHTS
    progress(100 * (_STEPS - 1), 100 * _STEPS)
    return build(range(len(examples)), weights)


def _tune(
    examples: Sequence[AlignedExample], build: _Build, step: Callable[[int], Progress]
) -> DerivationFeatures:
    """Tune on held-out inputs: rules from their own rows would make long rules look safe."""
    rng = random.Random(0)
    by_meaning = defaultdict(list)
    for at, example in enumerate(examples):
        by_meaning[example.meaning].append(at)
    if len(by_meaning) < _MIN_TUNING_INPUTS:
        return STARTING_WEIGHTS
    groups = rng.sample(list(by_meaning.values()), min(len(by_meaning), _TUNING_INPUTS))
    inputs = []
    for fold in (groups[start::_FOLDS] for start in range(_FOLDS)):
        held = set(chain.from_iterable(fold))
        model = build([at for at in range(len(examples)) if at not in held])
        for group in fold:
            references = References([words(examples[at].text) for at in group])
            inputs.append((model, examples[group[0]].meaning, references))

    weights = STARTING_WEIGHTS
    tried = []
    pools: list[dict[DerivationFeatures, list[int]]] = [{} for _ in inputs]
    for round_ in range(_MOST_ROUNDS):
        firsts: list[list[int]] = []
        late, report = round_ >= _TUNING_ROUNDS, step(2 + min(round_, _TUNING_ROUNDS - 1))
        for (model, meaning, references), pool in zip(inputs, pools, strict=True):
            report(len(inputs) if late else len(firsts), len(inputs))
            best = model.chart.decode(meaning, model.symbols(meaning.parts), weights)
            for hypothesis in best:
                if (features := model.chart.features(hypothesis)) not in pool:
                    text = words(model.text(hypothesis.words))
                    pool[features] = mert.statistics(references.compare(text))
            firsts.append(pool[model.chart.features(best[0])])
        sums = np.sum(firsts, axis=0)
        tried.append((float(mert.bleu_of(sums)), weights, mert.length_ratio(sums)))
        if len(tried) >= _TUNING_ROUNDS and abs(max(tried)[2] - 1) < _LENGTH_TOLERANCE:
            break
        lists = [
            mert.Candidates(np.array(list(p))[:, :-1], np.array(list(p.values()))) for p in pools
        ]
        tuned = mert.optimise(lists, np.array(weights[:-1]), rng)
        weights = DerivationFeatures(*tuned.round(4).tolist())
    return max(tried)[1]
