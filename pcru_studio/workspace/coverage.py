"""What is worked out from the coverage, and only while someone looks at it."""

from collections.abc import Callable, Hashable
from datetime import datetime
from typing import Generic, TypeVar

from pcru_studio.authoring.suggestions.ranking import Suggestion, Suggestions
from pcru_studio.authoring.versions import VersionComparison
from pcru_studio.engine.corpus.concordance import Occurrence, concordance
from pcru_studio.workspace.jobs import coverage
from pcru_studio.workspace.jobs.checking import EditorText
from pcru_studio.workspace.runtime.results import Result
from pcru_studio.workspace.session import Feature, Session

T = TypeVar("T")
SAVED = "The last save"


class OnDemand(Feature, Generic[T]):
    activity = ""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.result: Result[T] = session.add(self.activity, session.experiments)
        self._watched = False

    def watch(self, on: bool) -> None:
        self._watched = on
        self.refresh()

    def forget_corpus(self) -> None:
        self.result.clear()

    def job(self) -> tuple[Callable[..., T], tuple[Hashable, ...]]:
        """The function, and the arguments that follow the grammar, the corpus and the coverage."""
        raise NotImplementedError

    def refresh(self) -> None:
        session = self.session
        grammar, table, coverage = session.grammar, session.corpus.value, session.coverage.value
        if self._watched and grammar and table and coverage and session.coverage.current:
            function, more = self.job()
            stamp = grammar.files, table.digest, coverage.raw, more
            self.result.want(stamp, function, grammar.files, table, coverage, *more)
        else:
            self.result.outdate()


class CoverageState(OnDemand[coverage.CoverageBreakdown]):
    activity = "Explaining the coverage"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.lines: Result[list[Occurrence]] = session.add("Searching", session.long_jobs)
        self._phrase = ""

    def job(self) -> tuple[Callable[..., coverage.CoverageBreakdown], tuple[Hashable, ...]]:
        return coverage.break_down, ()

    def search(self, phrase: str) -> None:
        self._phrase = phrase.strip()
        self.session.refresh()

    def refresh(self) -> None:
        super().refresh()
        if (table := self.session.corpus.value) and self._phrase:
            self.lines.want((table.digest, self._phrase), concordance, table.texts, self._phrase)
        else:
            self.lines.clear()


class SuggestionsState(OnDemand[Suggestions]):
    activity = "Looking for edits"

    def job(self) -> tuple[Callable[..., Suggestions], tuple[Hashable, ...]]:
        return coverage.suggest, ()

    @property
    def can_apply(self) -> bool:
        """An edit is placed by line and column, which only fit the text that it was made for."""
        session = self.session
        return self.result.current and session.check.current and not session.has_errors

    def preview(self, suggestion: Suggestion) -> tuple[str, tuple[int, int]]:
        """The line as it would be, and the stretch of it that is new."""
        assert self.session.grammar
        edit = suggestion.fix.edits[0]
        at = edit.span
        line = self.session.grammar.files.sources[at.file].split("\n")[at.line - 1]
        head = f"{at.file}, line {at.line}:\n{line[: at.column - 1]}"
        return head + edit.text + line[at.end_column - 1 :], (len(head), len(head + edit.text))


class ChangesState(OnDemand[VersionComparison]):
    """Snapshots last until another project is opened."""

    activity = "Comparing the versions"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._snapshots: dict[str, EditorText] = {}
        self.against = SAVED

    @property
    def names(self) -> list[str]:
        return [SAVED, *self._snapshots]

    @property
    def unchanged(self) -> bool:
        return dict(self._older.texts) == self.session.files.texts

    def snapshot(self) -> None:
        files = self.session.files
        name = f"Snapshot {len(self._snapshots) + 1}, at {datetime.now():%H:%M}"
        self._snapshots[name] = EditorText(files.project.grammar, tuple(files.texts.items()))
        self.choose(name)

    def choose(self, name: str) -> None:
        self.against = name
        self.result.clear()
        self.session.refresh()

    def job(self) -> tuple[Callable[..., VersionComparison], tuple[Hashable, ...]]:
        return coverage.compare, (self._older, self.session.files.settings.method)

    def refresh(self) -> None:
        self.result.clear() if self.unchanged else super().refresh()

    def reset(self) -> None:
        self._snapshots, self.against = {}, SAVED

    @property
    def _older(self) -> EditorText:
        files = self.session.files
        saved = ((name, each.saved_text or "") for name, each in files.documents.items())
        return self._snapshots.get(self.against) or EditorText(files.project.grammar, tuple(saved))
