"""Each rule's count and probability, placed in the editor's text as it stands."""

from collections import defaultdict
from typing import NamedTuple

from pcru_studio.authoring.editing.changes import common_start
from pcru_studio.authoring.editing.lines import alternatives
from pcru_studio.engine.wording import count_text, counted
from .jobs.checking import Outline
from .session import Feature, Session
from .status import is_stale
from .wording import probability


class AlternativeFigure(NamedTuple):
    """What training found for the alternative between two offsets of a line."""

    start: int
    end: int
    rule: str
    uses: float
    probability: float

    @property
    def label(self) -> str:
        uses = count_text(round(self.uses, 0 if self.uses >= 10 else 1 if self.uses >= 1 else 2))
        share = f"{self.probability:.0%}"
        if 0 < self.probability < 1:
            share = {"0%": "<1%", "100%": ">99%"}.get(share, share)
        return f"{'<0.01' if 0 < self.uses < 0.01 else uses} · {share}"

    @property
    def sentence(self) -> str:
        used = f"Used {counted(self.uses, 'time')}" if self.uses else "Never used"
        return f"{used} in the corpus. Its probability is {probability(self.probability)}."


class EditorFigures(Feature):
    """The figures beside the rules, which stay while the text around changes or has errors."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._files: dict[str, _LastGoodFile] = {}
        self._outline: Outline | None = None

    @property
    def stale(self) -> bool:
        session = self.session
        steps = session.corpus, session.coverage, session.model
        return is_stale(session, *steps) or not session.model.current

    def figures(
        self, file: str, text: str, number: int, line: str, kind: str
    ) -> list[AlternativeFigure]:
        """The figures for line `number` of a text. `kind` is the kind of the line's statement."""
        outline, trained = self.session.grammar, self.session.model.value
        if kind not in ("rule", "relation") or not (outline and trained):
            return []
        if outline is not self._outline:
            self._outline, self._files = outline, {}
        if file not in self._files:
            self._files[file] = _LastGoodFile(outline, file)
        left, places = alternatives(line, kind)
        rules = self._files[file].rules(text, number, left, kind) if places else {}
        found = []
        for start, end in places:
            if (at := trained.numbers.get(rules.get(line[start:end], ""))) is not None:
                rule = trained.rules[at]
                found.append(AlternativeFigure(start, end, rule.rule, rule.count, rule.probability))
        return found


class _LastGoodFile:
    """A file as it was when it last had no errors."""

    def __init__(self, outline: Outline, file: str) -> None:
        self._text = outline.files.sources.get(file, "")
        self._lines = self._text.split("\n")
        self._ends: defaultdict[int, dict[int, str]] = defaultdict(dict)
        for rule in outline.rules:
            if rule.span.file == file:
                self._ends[rule.span.end_line][rule.span.end_column - 1] = rule.text
        self._newer = (self._text, len(self._lines), 0)

    def rules(self, text: str, number: int, left: str, kind: str) -> dict[str, str]:
        """The rules that a line of a newer text had, by how their alternatives were written."""
        if text is not self._newer[0]:
            first_changed = text.count("\n", 0, common_start(self._text, text)) + 1
            self._newer = (text, first_changed, text.count("\n") + 1 - len(self._lines))
        _, first_changed, added = self._newer
        for old in (number,) if number < first_changed else (number - added, number):
            if ends := self._ends.get(old):
                line = self._lines[old - 1]
                old_left, places = alternatives(line, kind)
                if old_left == left:
                    return {line[start:end]: ends.get(end, "") for start, end in places}
        return {}
