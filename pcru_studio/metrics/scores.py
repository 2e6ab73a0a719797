"""Both metrics, for a set of texts and for each of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from pcru_studio.errors import InputError
from pcru_studio.metrics.bleu import Mteval as Mteval
from pcru_studio.metrics.bleu import bleu
from pcru_studio.metrics.nist import Information, nist
from pcru_studio.metrics.segments import compare, words


@dataclass(frozen=True)
class Scores:
    """BLEU runs from 0 to 1. A corpus's score pools counts, so it is not the mean of its texts'."""

    bleu: float
    nist: float
    text_bleu: tuple[float, ...]
    text_nist: tuple[float, ...]


def score(
    texts: Sequence[str],
    references: Sequence[str | Sequence[str]],
    mteval: Mteval = "v13a",
    case_sensitive: bool = False,
) -> Scores:
    """Score each text against its own references: `references[i]` belongs to `texts[i]`."""
    if mteval not in get_args(Mteval):
        raise InputError(f"mteval has the versions v13a and v11b, not {mteval!r}.")
    if len(texts) != len(references):
        raise InputError(f"There are {len(texts)} texts, but references for {len(references)}.")
    groups = [
        [words(each, case_sensitive) for each in ([group] if isinstance(group, str) else group)]
        for group in references
    ]
    if [] in groups:
        raise InputError(f"Text {groups.index([]) + 1} has no reference.")
    segments = [
        compare(words(text, case_sensitive), group)
        for text, group in zip(texts, groups, strict=True)
    ]
    information = Information(reference for group in groups for reference in group)
    return Scores(
        bleu(segments, mteval),
        nist(segments, information),
        tuple(bleu([segment], mteval) for segment in segments),
        tuple(nist([segment], information) for segment in segments),
    )
