"""Whether what a panel shows is current and, if not, why."""

from dataclasses import dataclass
from typing import Any, Literal

from .runtime.results import Result
from .session import Session


@dataclass(frozen=True)
class Status:
    state: Literal["current", "updating", "stale", "failed"]
    message: str = ""
    remedy: Literal["problems", "train", "resume"] | None = None


def status_of(session: Session, *steps: Result[Any]) -> Status:
    """The status of the last of `steps`. Each depends on the grammar and on the steps before it."""
    if session.has_errors:
        if session.grammar is None:
            return Status("stale", "The grammar has errors.", "problems")
        message = "The grammar has errors. These results are from its last good version."
        return Status("stale", message, "problems")
    if not session.checks.are_rules_known:
        if session.typing:
            return Status("updating")
        steps = session.checks.quick, *steps
    for step in steps:
        if step.running:
            return Status("updating", f"{step.activity}…")
        if step.error:
            return Status("failed", step.error, "resume")
        if step.halted and step is session.model and not session.keep_trained:
            return Status("stale", "The model is not trained on the latest changes.", "train")
        if step.halted:
            return Status("stale", f"{step.activity} was cancelled.", "resume")
    return Status("current")


def is_stale(session: Session, *steps: Result[Any]) -> bool:
    return status_of(session, *steps).state != "current"
