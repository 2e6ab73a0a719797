"""Taking away what would tell a reader where a text is from."""

import re
from collections.abc import Callable, Sequence

from pcru_studio.evaluation.studies.study import Study


def giveaways(study: Study) -> list[str]:
    """The names of systems that occur in the wording which the study's author gave it."""
    criteria = (part for each in study.criteria for part in vars(each).values())
    wording = "\n".join((study.title, study.instructions, *criteria))
    names = (system.name for system in study.systems)
    return [n for n in names if re.search(rf"(?i)(?<!\w){re.escape(n)}(?!\w)", wording)]


def one_case(by_system: Sequence[Sequence[str]]) -> Callable[[str], str]:
    """How to write every text so that no system's habits of case and spacing set it apart."""
    habits = ["".join(texts) for texts in by_system]
    starts = ["".join(text.lstrip()[:1] for text in texts) for texts in by_system]
    recase: Callable[[str], str] = str
    if any(map(str.isupper, habits)):
        recase = str.upper
    elif any(map(str.islower, habits)):
        recase = str.lower
    elif any(map(str.isupper, starts)):
        recase = _with_capital
    return lambda text: recase(" ".join(text.split()))


def _with_capital(text: str) -> str:
    return text[:1].title() + text[1:]
