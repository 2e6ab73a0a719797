"""Wording that would tell a rater which systems are in a study."""

import re

from pcru_studio.evaluation.studies.study import Study


def revealing_words(study: Study) -> list[str]:
    """The names of systems that occur in the wording which the study's author gave it."""
    criteria = (part for each in study.criteria for part in vars(each).values())
    wording = "\n".join((study.title, study.instructions, *criteria))
    names = (system.name for system in study.systems)
    return [n for n in names if re.search(rf"(?i)(?<!\w){re.escape(n)}(?!\w)", wording)]
