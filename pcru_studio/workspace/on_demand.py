"""A result that is computed from the coverage, and only while its page is on show."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from pcru_studio.workspace.runtime.results import Result
from pcru_studio.workspace.session import Feature, Session

T = TypeVar("T")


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
