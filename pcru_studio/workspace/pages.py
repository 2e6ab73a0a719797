"""The identifiers of the window's tabs and pages. Their titles are free to change."""

from enum import StrEnum, auto


class PageId(StrEnum):
    """Each tab, and then its pages. A value is stored with the window's layout."""

    CORPUS = auto()
    SENTENCES = auto()
    COVERAGE = auto()
    SUGGESTIONS = auto()
    CHANGES = auto()

    TRAINING = auto()
    PROBABILITIES = auto()
    LIKELIHOOD = auto()
    STYLES = auto()

    GENERATION = auto()
    COMPARE = auto()
    OUTPUTS = auto()

    EVALUATION = auto()
    SCORES = auto()
    STUDIES = auto()

    GRAMMAR = auto()
    OUTLINE = auto()
    MAP = auto()
