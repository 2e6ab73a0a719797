"""The Help menu's two pages."""

from importlib.metadata import version

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from pcru_studio.bundled import folder
from pcru_studio.gui import icons
from pcru_studio.gui.widgets.notices import message_box
from pcru_studio.gui.widgets.parts import column, frame


def guide(window: QWidget) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle("Quick guide")
    page = QTextBrowser()
    page.setAccessibleName("Quick guide")
    page.setHtml((folder("resources") / "guide.html").read_text("utf-8"))
    page.document().setDocumentMargin(14)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    card = frame("card", column(page))
    dialog.setLayout(column(card, buttons, margins=(12, 12, 12, 12), spacing=10))
    dialog.resize(700, 620)
    dialog.finished.connect(dialog.deleteLater)
    dialog.show()


def about(window: QWidget) -> None:
    box = message_box(
        window,
        f"pCRU Studio {version('pcru-studio')}",
        "Write, train and debug probabilistic data-to-text generators.\n\n"
        "The method, probabilistic context-free representational underspecification, "
        "is Anja Belz's (2008).",
    )
    box.setIconPixmap(icons.application_icon().pixmap(64, 64))
    box.open()
