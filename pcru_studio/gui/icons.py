"""Icons, in the colours of the theme. Glyph names are those of Material Design Icons 6."""

from functools import cache
from typing import cast

import qtawesome
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QAbstractButton, QWidget

from pcru_studio.engine.bundled import folder
from . import theme


def application_icon() -> QIcon:
    return QIcon(str(folder("resources") / "icons" / "studio.svg"))


def icon(glyph: str, role: str = "muted") -> QIcon:
    return _icon(glyph, theme.colour(role).name(), theme.current().disabled)


def set_icon(target: QAction | QAbstractButton, glyph: str, role: str = "muted") -> None:
    """Set an icon that follows the theme."""
    target.setProperty("glyph", f"{glyph} {role}")
    target.setIcon(icon(glyph, role))


def recolour(root: QWidget) -> None:
    targets: list[QAction | QAbstractButton] = [*root.findChildren(QAction)]
    for target in targets + root.findChildren(QAbstractButton):
        if given := target.property("glyph"):
            target.setIcon(icon(*given.split()))


@cache
def _icon(glyph: str, colour: str, disabled: str) -> QIcon:
    return cast(QIcon, qtawesome.icon(f"mdi6.{glyph}", color=colour, color_disabled=disabled))
