"""The state of the Coverage page."""

from pcru_studio.engine.corpus.concordance import Occurrence, concordance
from .jobs import coverage
from .on_demand import OnDemand
from .runtime.results import Result
from .session import Session


class CoverageState(OnDemand[coverage.CoverageBreakdown]):
    activity = "Explaining the coverage"
    job = staticmethod(coverage.break_down)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.lines: Result[list[Occurrence]] = session.add_result("Searching", session.short_jobs)
        self._phrase = ""

    def search(self, phrase: str) -> None:
        self._phrase = phrase.strip()
        self.session.refresh()

    def refresh(self) -> None:
        super().refresh()
        if (table := self.session.corpus.value) and self._phrase:
            self.lines.want((table.digest, self._phrase), concordance, table.texts, self._phrase)
        else:
            self.lines.clear()
