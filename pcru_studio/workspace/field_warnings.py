"""The fields that the grammar reads and the open corpus lacks."""

from .jobs import corpora
from .runtime.results import Result
from .session import Feature, Session


class FieldWarnings(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.result: Result[list[str]] = session.add_result(
            "Checking the fields", session.long_jobs
        )
        self.refresh()

    @property
    def all(self) -> list[str]:
        return self.result.current_value or []

    def refresh(self) -> None:
        grammar, table = self.session.grammar, self.session.corpus.value
        if grammar and grammar.reader and table and grammar.reader.fields is None:
            stamp = grammar.input_digest, table.digest
            self.result.want(stamp, corpora.field_warnings, grammar.input, table)
        else:
            self.result.clear()
