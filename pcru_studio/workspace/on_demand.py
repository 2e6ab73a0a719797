"""A result that is computed from the coverage, when its page is on show.

Leaving the page keeps the result, or lets its job go on. Only an edit puts it out of date.
"""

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
        self.result: Result[T] = session.add_result(self.activity, session.pools.experiments)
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
        if not (grammar and table):
            self.result.mark_stale()
            return
        more, files = self.more_arguments(), grammar.files
        stamp = grammar.rules_digest, table.digest, session.files.settings.raw, more
        if self._watched and (coverage := session.coverage.current_value):
            self.result.want(stamp, self.job, files, table, coverage, *more, basis=files)
        else:
            self.result.keep(stamp)
