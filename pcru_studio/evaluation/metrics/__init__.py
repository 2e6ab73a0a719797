"""BLEU-4 and NIST-5, as NIST's mteval scripts compute them."""

from pcru_studio.evaluation.metrics.bleu import Mteval
from pcru_studio.evaluation.metrics.scores import Scorer, Scores, score

__all__ = ["Mteval", "Scorer", "Scores", "score"]
