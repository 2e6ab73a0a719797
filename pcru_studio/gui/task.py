"""A job that is run once, at a user's request, and answers through a callback."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from pcru_studio.workspace.runtime.results import Result
from .hub import Hub
from .widgets.controls import ProgressBar
from .widgets.notices import complain


class Task(QObject):
    """A job that shows in the status bar and stops at Cancel. A new run replaces the last."""

    updated = Signal()  # the job has started, advanced or ended

    def __init__(
        self, owner: QWidget, hub: Hub, activity: str, failure: str = "", *, reads: bool = False
    ) -> None:
        """`failure` opens the message about an error, where `run` is given no `failed`.

        A task that only `reads` a corpus waits for no other work.
        """
        super().__init__(owner)
        session = hub.session
        self._hub, self._owner, self._failure = hub, owner, failure
        pool = session.pools.reading if reads else session.pools.experiments
        self._result: Result[tuple[Any]] = session.add_result(activity, pool)
        self._callbacks: tuple[Callable[[Any], object], Callable[[str], object]] | None = None
        self._runs = count()
        hub.changed.connect(self._deliver)
        hub.advanced.connect(self.updated)
        self.destroyed.connect(partial(session.drop_result, self._result))

    @property
    def running(self) -> bool:
        return self._result.running

    @property
    def progress(self) -> tuple[int, int]:
        return self._result.progress

    def run(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        done: Callable[[Any], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        self._callbacks = done, failed or partial(complain, self._owner, self._failure)
        self._result.clear()
        self._result.want_parts(next(self._runs), function, lambda: [arguments], tuple)
        self._hub.changed.emit()
        self.updated.emit()

    def cancel(self) -> None:
        self._result.clear()
        self._hub.changed.emit()

    def _deliver(self) -> None:
        if self._callbacks is None or self._result.running:
            return
        (done, failed), value, error = self._callbacks, self._result.value, self._result.error
        self._callbacks = None
        self._result.clear()
        self.updated.emit()
        if value:
            done(value[0])
        elif error:
            failed(error)


class TaskBar(ProgressBar):
    """A task's progress bar, for a dialog that covers the status bar."""

    def __init__(self, task: Task) -> None:
        super().__init__()
        self._task = task
        self.hide()
        task.updated.connect(self._follow)

    def _follow(self) -> None:
        self.setVisible(self._task.running)
        self.show_progress(*self._task.progress)
