"""BLEU-4 and NIST-5, as NIST's mteval scripts compute them."""

from .bleu import Mteval
from .scores import Scorer, Scores, score

__all__ = ["Mteval", "Scorer", "Scores", "score"]
