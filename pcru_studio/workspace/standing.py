"""Whether what a panel shows is current and, if not, why."""

from dataclasses import dataclass
from typing import Any, Literal

from pcru_studio.workspace.results import Result
from pcru_studio.workspace.session import Session


@dataclass(frozen=True)
class Standing:
    state: Literal["current", "updating", "stale", "failed"]
    message: str = ""
    remedy: Literal["problems", "train", "resume"] | None = None


def standing(session: Session, *steps: Result[Any]) -> Standing:
    """The standing of the last of `steps`, each of which rests on the grammar and those before."""
    if session.has_errors:
        if session.grammar is None:
            return Standing("stale", "The grammar has errors.", "problems")
        message = "The grammar has errors. These results are from its last good version."
        return Standing("stale", message, "problems")
    if session.typing:
        return Standing("updating")
    for step in (session.check, *steps):
        if step.running:
            return Standing("updating", f"{step.activity}…")
        if step.error:
            return Standing("failed", step.error, "resume")
        if step.halted and step is session.model and not session.trains_itself:
            return Standing("stale", "The model is not trained on the latest changes.", "train")
        if step.halted:
            return Standing("stale", f"{step.activity} was cancelled.", "resume")
    return Standing("current")
