"""How a system is to be trained."""

from dataclasses import dataclass

from pcru_studio.engine.errors import InputError, require_known
from .ngram import MAX_ORDER

DECISION_MAKERS = ("paper", "context")
ESTIMATORS = ("equal", "em")


@dataclass(frozen=True)
class Settings:
    """The defaults are the paper's method. A system ignores what does not apply to it."""

    raw: bool = False  # parse from `start`, whatever the rows' inputs
    ngram_order: int = 2
    decision_maker: str = "paper"
    estimator: str = "equal"  # how a text's count is split among its derivations

    def __post_init__(self) -> None:
        if not isinstance(self.ngram_order, int) or not 1 <= self.ngram_order <= MAX_ORDER:
            raise InputError(f"The n-gram order must be from 1 to {MAX_ORDER}.")
        require_known("decision-maker", self.decision_maker, DECISION_MAKERS)
        require_known("estimator", self.estimator, ESTIMATORS)


PAPER = Settings()
