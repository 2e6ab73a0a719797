"""The Help menu."""

from functools import partial
from importlib.metadata import version

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from pcru_studio.gui import icons
from pcru_studio.gui.commands import Commands
from pcru_studio.gui.widgets.notices import message_box
from .browser import show


def define(commands: Commands) -> None:
    add, window = partial(commands.add, group="help", anywhere=True), commands.window
    add("manual", "&Manual", partial(show, window, "window"), "help-circle-outline")
    add("tutorial", "&Tutorial", partial(show, window, "tutorial"), "school-outline")
    add("language", "&Language Reference", partial(show, window, "language"), "code-braces")
    commands.separate("help")
    about = add("about", "&About pCRU Studio", partial(_about, window))
    about.setMenuRole(QAction.MenuRole.AboutRole)


def _about(window: QWidget) -> None:
    box = message_box(
        window,
        f"pCRU Studio {version('pcru-studio')}",
        "Write, train and debug probabilistic data-to-text generators.\n\n"
        "The method, probabilistic context-free representational underspecification, "
        "is Anja Belz's (2008).\n\nFree software, under the MIT licence.",
    )
    box.setIconPixmap(icons.application_icon().pixmap(64, 64))
    box.open()
