"""The different texts of one input, in the order of their likeliest derivations."""

from collections.abc import Iterator, Sequence
from functools import cache

from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.forest.in_context import unfolded
from pcru_studio.engine.forest.packed import JOIN
from pcru_studio.engine.forest.yields import yields
from pcru_studio.engine.writing.words import Word, text_from
from .modes import START, Modes
from .realisation import text_of

MOST_VARIANTS = 1_000
_MOST_REPEATS = 20_000  # rows of words that are written as an earlier text was
_LEAST_COST = 1e-12  # of a step, so that no loop is free


def check_count(count: int) -> None:
    if isinstance(count, bool) or not isinstance(count, int) or not 0 < count <= MOST_VARIANTS:
        raise InputError(f"The variants must be a whole number from 1 to {MOST_VARIANTS:,}.")


def variants(modes: Modes, count: int) -> list[str]:
    space = modes.expansion.space
    grammar = space.matcher.grammar
    # Of equally likely texts, viterbi's comes first.
    texts = {text_of(space, modes.choose("viterbi", 0)): None}
    for tried, words in enumerate(_likeliest_words(modes) if count > 1 else ()):
        texts[text_from(words, grammar.output, grammar.language)] = None
        if len(texts) == count:
            break
        if tried - len(texts) > _MOST_REPEATS:
            raise LimitError(
                f"The rules spell the first {len(texts):,} of the variants in over the limit of "
                f"{_MOST_REPEATS:,} ways. Ask for no more than that, or remove the rules that "
                "write the same text as others."
            )
    return list(texts)


def _likeliest_words(modes: Modes) -> Iterator[Sequence[Word]]:
    forest, space = modes.expansion.forest, modes.expansion.space
    if not modes.reads_context:
        return yields(forest, space.template, lambda label: max(modes.cost(label), _LEAST_COST))
    forest, stages = unfolded(forest, *START, modes.step)

    @cache
    def stretches(label: int) -> list[list[Word | None]]:
        """A step's words before its first child, and after each child."""
        if label == JOIN:
            return [[None]]
        found: list[list[Word | None]] = [[]]
        for word in space.template(label):
            if word is None:
                found.append([None, None])
            else:
                found[-1].append(word)
        return found

    return yields(
        forest,
        lambda label: stretches(stages[label].label)[stages[label].done],
        lambda label: max(stages[label].cost, _LEAST_COST),
    )
