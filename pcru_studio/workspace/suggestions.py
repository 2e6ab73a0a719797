"""The state of the Suggestions page."""

from collections.abc import Hashable

from pcru_studio.authoring.editing.respacing import Respacing
from pcru_studio.authoring.suggestions.suggestion import Suggestion, Suggestions
from pcru_studio.engine.errors import Fix
from .jobs import coverage
from .on_demand import OnDemand


class SuggestionsState(OnDemand[Suggestions]):
    activity = "Looking for edits"
    job = staticmethod(coverage.suggest)

    field = ""  # for which sentences are drafted again; all, and small edits too, if empty

    def choose_field(self, name: str) -> None:
        self.field = name
        self.refresh()

    def forget_corpus(self) -> None:
        self.field = ""
        super().forget_corpus()

    def more_arguments(self) -> tuple[Hashable, ...]:
        return (self.field,)

    @property
    def can_apply(self) -> bool:
        """Whether the rules are still those that the edits were found for."""
        return self.result.current and self.session.is_loaded

    def fix(self, suggestion: Suggestion) -> Fix:
        """Its edits, at their places in the text as it stands."""
        assert self.session.grammar
        was, now = self.result.basis.sources, self.session.grammar.files.sources
        return Respacing(was, now).fix(suggestion.fix)

    def preview(self, suggestion: Suggestion) -> tuple[str, tuple[int, int]]:
        """The line as it would be, and the stretch of it that is new."""
        assert self.session.grammar
        edit = self.fix(suggestion).edits[0]
        at = edit.span
        line = self.session.grammar.files.sources[at.file].split("\n")[at.line - 1]
        head = f"{at.file}, line {at.line}:\n{line[: at.column - 1]}"
        return head + edit.text + line[at.end_column - 1 :], (len(head), len(head + edit.text))
