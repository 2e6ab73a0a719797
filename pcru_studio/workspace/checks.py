"""Checking the editor's text, and the last grammar that had no errors."""

from collections.abc import Callable

from pcru_studio.authoring.editing.respacing import same_files
from .jobs import checking
from .runtime.results import Result


class Checks:
    """Two jobs check each text. The quick one gives its grammar, and the full one warnings too."""

    def __init__(self, quick: Result[checking.Check], full: Result[checking.Check]) -> None:
        self.quick, self.full = quick, full
        self._table_changes = 0  # how often a table's file has been seen to change
        self.reset()

    def reset(self) -> None:
        self.grammar: checking.Outline | None = None  # of the last text that had no errors
        self.checked: checking.Check | None = None  # whose problems are on show
        self.source: checking.EditorText | None = None  # None between a keystroke and the pause
        self._is_respaced = False  # the text differs from `grammar` only in comments and spacing
        self._latest: checking.Check | None = None

    @property
    def current(self) -> checking.Check | None:
        """The check of the text as it stands."""
        return self.full.current_value or self.quick.current_value

    @property
    def is_running(self) -> bool:
        return self.current is None and (self.quick.running or self.full.running)

    @property
    def are_rules_known(self) -> bool:
        """Whether it is known what the text means, though its lines may have moved."""
        return self._is_respaced or self.current is not None

    def edited(self, source: checking.EditorText) -> None:
        known = self.grammar.files.sources if self.grammar else {}
        self.source, self._is_respaced = None, same_files(known, dict(source.texts))
        self.full.mark_stale()
        self.quick.mark_stale()

    def paused(self, source: checking.EditorText) -> None:
        if source != self.source:
            self.edited(source)
            self.source = source

    def notice_tables(self) -> bool:
        """Whether the file of a table has changed since the check."""
        check, source = self.current, self.source
        if changed := bool(check and source and source.stamps(check.tables) != check.tables):
            self._table_changes += 1
            self._is_respaced = False
        return changed

    def refresh(self, arrived: Callable[[checking.Check], None]) -> None:
        if self.source is None:
            return
        stamp = self.source, self._table_changes
        self.quick.want(stamp, checking.quick_check, self.source)
        self.full.want(stamp, checking.check, self.source)
        if (latest := self.current) is None or latest is self._latest:
            return
        self._latest, self._is_respaced = latest, False
        was, now = self.grammar, latest.outline
        if now and not (was and (was.files, was.example) == (now.files, now.example)):
            self.grammar = now
        # The warnings stay until the new ones come, unless there are errors to add or take away.
        if self.full.current or latest.has_errors or not self.checked or self.checked.has_errors:
            self.checked = latest
        arrived(latest)
