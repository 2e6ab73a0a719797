"""Phrase-based generation, after Moses (Koehn et al. 2007): extraction and beam decoding."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from math import inf
from typing import NamedTuple

from pcru_studio.engine.model.ngram import END, START, Gram
from .lexicon import is_placeholder
from .rules import Aligned, RuleOccurrence, TranslationTable
from .scoring import DerivationFeatures, LanguageModel, fallback

MAX_PHRASE = 7
MAX_JUMP = 6
BEAM = 12
_OPTIONS = 6  # for each span


class _Option(NamedTuple):
    estimate: float  # with the language model's
    score: float
    words: Gram


class _Hypothesis(NamedTuple):
    estimate: float  # the score, with an estimate for the symbols that are left
    score: float
    words: Gram
    covered: int  # a bit for each symbol
    end: int  # of the last phrase


def extract(aligned: Aligned, longest: int = MAX_PHRASE) -> Iterator[RuleOccurrence]:
    """Every pair of spans that holds a link, and that no link leaves."""
    (symbols, words, copies, _), links, symbol_weights, word_weights = aligned
    of_symbol = [[j for i, j in links if i == at] for at in range(len(symbols))]
    of_word = [[i for i, j in links if j == at] for at in range(len(words))]
    for start in range(len(symbols)):
        linked: list[int] = []
        for end in range(start + 1, min(start + longest, len(symbols)) + 1):
            linked += of_symbol[end - 1]
            if not linked:
                continue
            low, high = min(linked), max(linked) + 1
            if sum(map(len, of_word[low:high])) != len(linked):
                continue
            firsts, lasts = [low], [high]
            while firsts[-1] > 0 and not of_word[firsts[-1] - 1]:
                firsts.append(firsts[-1] - 1)
            while lasts[-1] < len(words) and not of_word[lasts[-1]]:
                lasts.append(lasts[-1] + 1)
            for first, last in product(firsts, lasts):
                if last - first <= longest:
                    span = range(first, last)
                    yield RuleOccurrence(
                        symbols[start:end],
                        tuple([copies[j] - start if j in copies else words[j] for j in span]),
                        sum(symbol_weights[start:end]),
                        sum(word_weights[first:last]),
                    )


def decode(
    symbols: Sequence[str],
    table: TranslationTable,
    language_model: LanguageModel,
    weights: DerivationFeatures,
    beam: int = BEAM,
) -> tuple[Gram, float]:
    """The best words and their score. There is a stack for each number of symbols covered."""
    size = len(symbols)
    options = [_options(symbols, start, table, language_model, weights) for start in range(size)]
    future = _future(options)
    stacks: list[dict[object, _Hypothesis]] = [{} for _ in range(size + 1)]
    stacks[0][None] = _Hypothesis(0.0, 0.0, (START,), 0, 0)
    for done, stack in enumerate(stacks[:-1]):
        for _, score, words, covered, last in heapq.nlargest(beam, stack.values()):
            hole = (~covered & covered + 1).bit_length() - 1
            for start in range(max(hole, last - MAX_JUMP), min(size, last + MAX_JUMP + 1)):
                moved = score - weights.distortion * abs(start - last)
                for end, choices in options[start].items():
                    span = (1 << end) - (1 << start)
                    # A phrase may not end so far ahead that the first hole is out of reach.
                    if covered & span or (start > hole and end - hole > MAX_JUMP):
                        break
                    left, onto = future(covered | span), stacks[done + end - start]
                    for _, own, more in choices:
                        tail = words[-2:] + more
                        fluency = language_model.after(tail)
                        if len(words) == 1 and more:
                            fluency += language_model[tail[:2]]
                        total = moved + own + weights.language_model * fluency
                        state = covered | span, end, tail[-2:]
                        if state not in onto or total > onto[state].score:
                            onto[state] = _Hypothesis(total + left, total, words + more, *state[:2])
    finished = (
        (words[1:], score + weights.language_model * language_model[*words[-2:], END])
        for _, score, words, _, _ in stacks[-1].values()
    )
    return max(finished, key=lambda entry: entry[1])


def _options(
    symbols: Sequence[str],
    start: int,
    table: TranslationTable,
    language_model: LanguageModel,
    weights: DerivationFeatures,
) -> dict[int, list[_Option]]:
    """The best translations from a symbol on, by where they end. A lone symbol always has one."""
    options = {}
    for end in range(start + 1, min(start + MAX_PHRASE, len(symbols)) + 1):
        rules = table.get(tuple(symbols[start:end]), ())
        if not rules and end == start + 1:
            rules = [fallback(0) if is_placeholder(symbols[start]) else fallback()]
        choices = []
        for rule in rules:
            words = tuple([p if isinstance(p, str) else symbols[start + p] for p in rule.target])
            score = weights.score(rule, len(words))
            fluency = weights.language_model * language_model.fragment(words)
            choices.append(_Option(score + fluency, score, words))
        if choices:
            options[end] = heapq.nlargest(_OPTIONS, choices)
    return options


def _future(options: Sequence[dict[int, list[_Option]]]) -> Callable[[int], float]:
    """For a set of covered symbols, the best estimate for all the others."""

    @cache
    def future(covered: int) -> float:
        start = (~covered & covered + 1).bit_length() - 1
        best = -inf if start < len(options) else 0.0
        for end, choices in options[start].items() if start < len(options) else ():
            if not covered & (span := (1 << end) - (1 << start)):
                best = max(best, choices[0].estimate + future(covered | span))
        return best

    for start in reversed(range(len(options))):  # from the right, so that no call goes deep
        future((1 << start) - 1)
    return future
