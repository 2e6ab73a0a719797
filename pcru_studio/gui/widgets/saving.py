"""Asking for a file's name, and writing pictures."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSettings, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QFileDialog, QGraphicsScene, QGraphicsView, QToolButton, QWidget

from pcru_studio.engine import storage
from pcru_studio.engine.errors import PcruError
from pcru_studio.gui import icons, theme
from .notices import complain

FileKind = tuple[str, Sequence[str]]  # a name for a kind of file, and its suffixes
CSV: FileKind = ("CSV table", [".csv"])
PICTURES: list[FileKind] = [("PNG picture", [".png"]), ("SVG drawing", [".svg"])]
_ARROWS = {"backButton": "arrow-left", "forwardButton": "arrow-right", "toParentButton": "arrow-up"}
MOST_PIXELS = 40_000_000
LONGEST_SIDE = 32_000  # QPainter draws no further than 2**15


def ask_to_open(parent: QWidget, title: str, kinds: Sequence[FileKind]) -> Path | None:
    dialog = _dialog(parent, title, [*kinds, ("All files", [""])])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _answer(dialog)


def ask_for_files(parent: QWidget, title: str, kinds: Sequence[FileKind]) -> list[Path]:
    dialog = _dialog(parent, title, [*kinds, ("All files", [""])])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return list(map(Path, dialog.selectedFiles())) if _answer(dialog) else []


def ask_to_save(parent: QWidget, title: str, name: str, kinds: Sequence[FileKind]) -> Path | None:
    dialog = _dialog(parent, title, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that its question about replacing is for the real name.
    suffixes = {_pattern(kind): kind[1][0] for kind in kinds}
    dialog.setDefaultSuffix(kinds[0][1][0])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(name)
    return _answer(dialog)


def _pattern(kind: FileKind) -> str:
    return f"{kind[0]} ({' '.join('*' + suffix for suffix in kind[1])})"


def _dialog(parent: QWidget, title: str, kinds: Sequence[FileKind]) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, str(QSettings().value("folder", str(Path.home()))))
    dialog.setNameFilters([_pattern(kind) for kind in kinds])
    for arrow in dialog.findChildren(QToolButton):  # Qt's own are black in any theme
        if glyph := _ARROWS.get(arrow.objectName()):
            icons.set_icon(arrow, glyph)
    return dialog


def _answer(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        remember_folder(path.parent)
    return path


def export(
    parent: QWidget, title: str, name: str, kinds: Sequence[FileKind], write: Callable[[Path], None]
) -> None:
    """Ask where to write, write there, and explain a failure."""
    if path := ask_to_save(parent, title, name, kinds):
        try:
            write(path)
        except PcruError as error:
            complain(parent, "The file was not saved.", str(error))


def export_scene(view: QGraphicsView, name: str) -> None:
    def write(path: Path) -> None:
        write_picture(path, view.scene(), view.sceneRect())

    export(view, f"Export the {name}", name, PICTURES, write)


def remember_folder(folder: Path) -> None:
    """Have the next file dialog start there."""
    QSettings().setValue("folder", str(folder.resolve()))


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _dialog(parent, title, [("Folders", [""])])
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _answer(dialog)


def write_picture(path: Path, scene: QGraphicsScene, area: QRectF) -> None:
    """Write part of a scene as SVG or, for any other suffix, as PNG at twice its size."""
    if area.isEmpty():
        raise PcruError("There is nothing in the picture yet.")
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    dots_per_inch = scene.views()[0].logicalDpiY()
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setResolution(dots_per_inch)
        drawing.setSize(area.size().toSize())
        drawing.setViewBox(QRectF(0, 0, area.width(), area.height()))
        drawing.setTitle(path.stem)
        drawing.setDescription("Made with pCRU Studio")
        _paint(QPainter(drawing), scene, area, area.size())
    else:
        width, height = area.width(), area.height()
        scale = min(2, sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
        image = QImage(ceil(width * scale), ceil(height * scale), QImage.Format.Format_RGB32)
        _paint(QPainter(image), scene, area, QSizeF(image.size()))
        QImageWriter(buffer, b"png").write(image)
    storage.write_bytes(path, bytes(buffer.data().data()))


def _paint(painter: QPainter, scene: QGraphicsScene, area: QRectF, size: QSizeF) -> None:
    with painter:
        target = QRectF(0, 0, size.width(), size.height())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(target, theme.colour("surface"))
        scene.render(painter, target, area)
