"""A rater working through a study in the application. Each answer is saved as it is given."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pcru_studio.engine.errors import InputError
from .study import Answer, Prompt
from .study_file import load_study, save_study


class RatingSession:
    """One rater's session. Only a rater who has not begun gets the practice texts."""

    def __init__(self, path: Path, number: int) -> None:
        self._path, self._number = path, number
        self.study = load_study(path)
        self._practice = [] if self.study.rater(number).answers else list(self.study.practice)

    @property
    def prompt(self) -> Prompt | None:
        """What to rate next, or None when all is rated."""
        if self._practice:
            return self._practice[0]
        return self.study.prompts(self._number)[self._next_trial - 1] if self._next_trial else None

    @property
    def heading(self) -> str:
        if self._practice:
            total = len(self.study.practice)
            return f"Practice {total - len(self._practice) + 1} of {total}"
        return f"Text {self._next_trial} of {len(self.study.rater(self._number).trials)}"

    def answer(self, ratings: Sequence[int], comment: str) -> None:
        if self._practice:
            del self._practice[0]
            return
        # Files may have been imported since, this rater's too.
        trial, self.study = self._next_trial, load_study(self._path)
        rater = self.study.rater(self._number)
        if any(each.trial == trial for each in rater.answers):
            raise InputError(
                f"Text {trial} has been rated in an imported file, whose answer stays."
            )
        answers = (*rater.answers, Answer(trial, tuple(ratings), comment.strip()))
        if cause := self.study.fault_in(self._number, answers):
            raise InputError(f"The answer was not saved: {cause}.")
        updated = self.study.with_rater(self._number, replace(rater, answers=answers))
        save_study(updated, self._path)
        self.study = updated

    @property
    def _next_trial(self) -> int:
        rater = self.study.rater(self._number)
        done = {answer.trial for answer in rater.answers}
        return next((at for at in range(1, len(rater.trials) + 1) if at not in done), 0)
