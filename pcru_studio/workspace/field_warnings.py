"""How the grammar and the open corpus misfit."""

from collections.abc import Sequence

from pcru_studio.authoring.checks.same_cause import with_their_fixes
from pcru_studio.authoring.editing.respacing import Respacing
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
        self._moved: tuple[object, object, list[Diagnostic]] = None, None, []
        self.refresh()

    @property
    def all(self) -> list[str]:
        """The fields that the corpus lacks or misspells, for a banner."""
        return self.result.current_value or []

    @property
    def problems(self) -> Sequence[Diagnostic]:
        """For the list of problems, if they are about the text that was last checked."""
        checked, found = self.session.checked, self.in_rules.current_value
        if (
            not (checked and checked.outline and found)
            or checked.outline.rules_digest != self.in_rules.basis.rules_digest
        ):
            return ()
        if self._moved[0] is not found or self._moved[1] is not checked:
            respacing = Respacing(self.in_rules.basis.files.sources, checked.outline.files.sources)
            self._moved = found, checked, list(map(respacing.diagnostic, found))
        return with_their_fixes(self._moved[2], checked.diagnostics)

    @property
    def checking(self) -> bool:
        """Whether more problems may yet come."""
        is_awaited = self.session.corpus.running and self.session.reader is not None
        return is_awaited or self.result.running or self.in_rules.running

    @property
    def why_unchecked(self) -> str:
        return self.in_rules.error or "The check was cancelled." * self.in_rules.halted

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
        if grammar.input.rule_fields or grammar.input.item_fields or self.all:
            stamp, job = (grammar.rules_digest, table.digest), corpus_checking.corpus_problems
            self.in_rules.want(stamp, job, grammar.files, table, basis=grammar)
        else:
            self.in_rules.clear()
