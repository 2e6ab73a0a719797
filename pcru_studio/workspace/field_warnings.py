"""How the grammar and the open corpus misfit."""

from collections.abc import Sequence

from pcru_studio.engine.errors import Diagnostic
from .jobs import corpus_checking
from .runtime.results import Result
from .session import Feature, Session


class FieldWarnings(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.result: Result[list[str]] = session.add_result(
            "Checking the fields", session.long_jobs
        )
        self.in_rules: Result[list[Diagnostic]] = session.add_result(
            "Checking the data", session.long_jobs
        )
        self.refresh()

    @property
    def all(self) -> list[str]:
        """The fields that the corpus lacks or misspells, for a banner."""
        return self.result.current_value or []

    @property
    def problems(self) -> Sequence[Diagnostic]:
        """For the list of problems, if they are about the text that was last checked."""
        checked = self.session.checked
        return (self.in_rules.current_value or ()) if checked and checked.outline else ()

    def refresh(self) -> None:
        grammar, table = self.session.grammar, self.session.corpus.value
        if not (grammar and grammar.input and grammar.reader and table):
            self.result.clear()
            self.in_rules.clear()
            return
        if grammar.reader.fields is None:
            stamp = grammar.input_digest, table.digest
            self.result.want(stamp, corpus_checking.field_warnings, grammar.files, table)
        else:
            self.result.clear()
        # Places move with every edit, so this is asked for only if it may find something.
        if grammar.input.rule_fields or grammar.input.item_fields or self.all:
            stamp = grammar.files.digest, table.digest
            self.in_rules.want(stamp, corpus_checking.corpus_problems, grammar.files, table)
        else:
            self.in_rules.clear()
