"""A result that is computed from the coverage, and only while its page is on show."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from .runtime.results import Result
from .session import Feature, Session

T = TypeVar("T")


class OnDemand(Feature, Generic[T]):
    activity = ""
    job: Callable[..., T]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.result: Result[T] = session.add_result(self.activity, session.experiments)
        self._watched = False

    def watch(self, on: bool) -> None:
        self._watched = on
        self.refresh()

    def forget_corpus(self) -> None:
        self.result.clear()

    def more_arguments(self) -> tuple[Hashable, ...]:
        """The job's arguments after the grammar, the corpus and the coverage."""
        return ()

    def refresh(self) -> None:
        session = self.session
        grammar, table = session.grammar, session.corpus.value
        if self._watched and grammar and table and (coverage := session.coverage.current_value):
            more = self.more_arguments()
            stamp = grammar.files, table.digest, coverage.raw, more
            self.result.want(stamp, self.job, grammar.files, table, coverage, *more)
        else:
            self.result.mark_stale()
