"""BLEU-4 and NIST-5, as NIST's mteval scripts compute them."""

from pcru_studio.metrics.scores import Mteval, Scorer, Scores, score

__all__ = ["Mteval", "Scorer", "Scores", "score"]
