"""Both metrics, for a set of texts and for each of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from pcru_studio.engine.errors import InputError
from .bleu import Mteval, bleu
from .nist import Information, nist
from .segments import References, SegmentCounts, words


@dataclass(frozen=True)
class Scores:
    """BLEU runs from 0 to 1. A corpus's score pools counts, so it is not the mean of its texts'."""

    bleu: float
    nist: float
    text_bleu: tuple[float, ...]
    text_nist: tuple[float, ...]


class Scorer:
    """Scores many sets of texts against one list of references, doing shared work once.

    Texts are keyed by the place of their references in that list, and may cover any part of it.
    """

    def __init__(
        self,
        references: Sequence[str | Sequence[str]],
        mteval: Mteval = "v13a",
        case_sensitive: bool = False,
    ) -> None:
        if mteval not in get_args(Mteval):
            raise InputError(f"mteval has the versions v13a and v11b, not {mteval!r}.")
        self._mteval, self._case_sensitive = mteval, case_sensitive
        self._references = [[group] if isinstance(group, str) else group for group in references]
        for number, group in enumerate(self._references, 1):
            if not group:
                raise InputError(f"Text {number} has no reference.")
        self._groups: dict[int, References] = {}
        self._segments: dict[tuple[int, str], SegmentCounts] = {}
        self._informations: dict[frozenset[int], Information] = {}

    def corpus(self, texts: Mapping[int, str]) -> tuple[float, float]:
        """BLEU and NIST of the texts together."""
        segments = list(map(self._segment, texts.items()))
        return bleu(segments, self._mteval), nist(segments, self._information(texts))

    def each(self, texts: Mapping[int, str]) -> list[tuple[float, float]]:
        """BLEU and NIST of each text. NIST weighs n-grams by the references of them all."""
        information = self._information(texts)
        alone = ([self._segment(placed)] for placed in texts.items())
        return [(bleu(segment, self._mteval), nist(segment, information)) for segment in alone]

    def _group(self, place: int) -> References:
        if place not in self._groups:
            texts = self._references[place]
            self._groups[place] = References([words(text, self._case_sensitive) for text in texts])
        return self._groups[place]

    def _segment(self, placed: tuple[int, str]) -> SegmentCounts:
        if placed not in self._segments:
            place, text = placed
            self._segments[placed] = self._group(place).compare(words(text, self._case_sensitive))
        return self._segments[placed]

    def _information(self, places: Iterable[int]) -> Information:
        if (key := frozenset(places)) not in self._informations:
            texts = (text for place in key for text in self._group(place).texts)
            self._informations[key] = Information(texts)
        return self._informations[key]


def score(
    texts: Sequence[str],
    references: Sequence[str | Sequence[str]],
    mteval: Mteval = "v13a",
    case_sensitive: bool = False,
) -> Scores:
    """Score each text against its own references: `references[i]` belongs to `texts[i]`."""
    if len(texts) != len(references):
        raise InputError(f"There are {len(texts)} texts, but references for {len(references)}.")
    scorer, placed = Scorer(references, mteval, case_sensitive), dict(enumerate(texts))
    each = scorer.each(placed)
    return Scores(*scorer.corpus(placed), tuple(b for b, _ in each), tuple(n for _, n in each))
