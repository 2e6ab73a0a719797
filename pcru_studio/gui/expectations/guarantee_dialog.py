"""Adding or changing a guarantee."""

from PySide6.QtWidgets import QWidget

from pcru_studio.authoring.guarantees.guarantee import Guarantee
from pcru_studio.gui import theme
from pcru_studio.gui.widgets.controls import Combo, label, text_box
from pcru_studio.gui.widgets.dialog import FormDialog, form
from pcru_studio.workspace.expectations import Expectations
from pcru_studio.workspace.selection import ExpectationSubject
from pcru_studio.workspace.session import Session

_SCOPE = (
    "It is proved or refuted for every text that any mode and seed could write, "
    "for every input in the project."
)


class GuaranteeDialog(FormDialog):
    def __init__(
        self, parent: QWidget, session: Session, old: Guarantee | None = None, phrase: str = ""
    ) -> None:
        super().__init__(parent, "Change the guarantee" if old else "Add a guarantee")
        self._session, self._old = session, old
        self.kind = Combo("Never or always")
        self.kind.addItems(["never says the words", "always says the field"])
        self.kind.setCurrentIndex(bool(old and old.always_says))
        self.text = text_box("Words or field", old.never_says or old.always_says if old else phrase)
        hint = "Optional, such as count(platforms) > 1"
        self.when = text_box("Condition", old.when if old else "", hint)
        self.when.setFont(theme.code_font())
        self.note = text_box("Note", old.note if old else "", "Why it matters (optional)")
        lines = ("A &text", self.kind), ("", self.text), ("&When", self.when), ("&Note", self.note)
        self.set_content(form(*lines), label(_SCOPE, "muted", wrap=True))
        self.setMinimumWidth(560)
        self.text.setFocus()

    def use(self) -> None:
        typed, when, note = (box.text().strip() for box in (self.text, self.when, self.note))
        claim = ("", typed) if self.kind.currentIndex() else (typed, "")
        self._session.feature(Expectations).add(Guarantee(*claim, when, note), self._old)
        self._session.select(subject=ExpectationSubject(Guarantee(*claim, when, note)))
