"""One page of the manual, set in the window's theme."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from pcru_studio.gui import theme
from . import pages

MARGIN = 24


class Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page of the manual")
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setOpenLinks(False)
        self.name = ""

    def turn_to(self, name: str, place: str = "") -> None:
        """Show a page, at the heading whose anchor is `place`."""
        self.name, path = name, pages.page(name)
        self.setSearchPaths([str(path.parent)])
        self.setMarkdown(pages.markdown(name))
        self.document().setDocumentMargin(MARGIN)
        edit = QTextCursor(self.document())
        edit.beginEditBlock()  # so that the page is laid out once
        for block in self._blocks():
            _format_block(block)
        for child in self.document().rootFrame().childFrames():
            if isinstance(child, QTextTable):
                _format_table(child)
        self._fit_pictures()
        edit.endEditBlock()
        for block in self._blocks():
            if block.blockFormat().headingLevel() and pages.anchor(block.text()) == place:
                self.setTextCursor(QTextCursor(block))
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.document().size()  # finishes the layout, which gives the bar its range
                self.verticalScrollBar().setValue(int(top) - MARGIN // 2)

    def restyle(self) -> None:
        if self.name:
            scrolled = self.verticalScrollBar().value()
            self.turn_to(self.name)
            self.verticalScrollBar().setValue(scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def _blocks(self) -> Iterator[QTextBlock]:
        document = self.document()
        return map(document.findBlockByNumber, range(document.blockCount()))

    def _fit_pictures(self) -> None:
        room, document = self.viewport().width() - 2 * MARGIN, self.document()
        for block in self._blocks():
            for run, look in _runs(block):
                if look.isImageFormat():
                    picture = look.toImageFormat()
                    image = QImage(str(pages.page(self.name).parent / picture.name()))
                    width = min(room, image.width())
                    picture.setWidth(width)
                    picture.setHeight(width * image.height() / image.width())
                    # Left to the document, it would be scaled by dropping pixels.
                    smooth = Qt.TransformationMode.SmoothTransformation
                    image = image.scaledToWidth(round(width * self.devicePixelRatioF()), smooth)
                    place = document.baseUrl().resolved(QUrl(picture.name()))
                    document.addResource(QTextDocument.ResourceType.ImageResource, place, image)
                    run.setCharFormat(picture)


def _runs(block: QTextBlock) -> list[tuple[QTextCursor, QTextCharFormat]]:
    """A cursor over each stretch of a block that has one format, with that format."""
    runs = []
    step = block.begin()
    while not step.atEnd():
        fragment, cursor = step.fragment(), QTextCursor(block)
        step += 1
        cursor.setPosition(fragment.position())
        cursor.setPosition(fragment.position() + fragment.length(), QTextCursor.MoveMode.KeepAnchor)
        runs.append((cursor, fragment.charFormat()))
    return runs


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)


def _format_block(block: QTextBlock) -> None:
    cursor, shape = QTextCursor(block), block.blockFormat()
    if _is_code(block):
        shape.setBackground(theme.colour("raised"))
        shape.setNonBreakableLines(False)
        shape.setTopMargin(0 if _continues(block.previous(), shape) else 8)
        shape.setBottomMargin(0 if _continues(block.next(), shape) else 8)
    elif shape.headingLevel():
        shape.setTopMargin(20 if block.position() else 0)
        shape.setBottomMargin(8)
    cursor.setBlockFormat(shape)
    for run, look in _runs(block):
        if look.isAnchor():
            look.setForeground(theme.colour("accent"))
        elif _is_code(block) or look.fontFixedPitch():
            look.setFont(theme.code_font())
            look.setForeground(theme.colour("text" if _is_code(block) else "literal"))
        run.setCharFormat(look)


def _continues(other: QTextBlock, shape: QTextBlockFormat) -> bool:
    language = QTextFormat.Property.BlockCodeLanguage
    return _is_code(other) and other.blockFormat().property(language) == shape.property(language)


def _format_table(table: QTextTable) -> None:
    shape = table.format()
    shape.setBorder(1)
    shape.setBorderCollapse(True)
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderBrush(theme.colour("border"))
    shape.setCellPadding(5)
    shape.setTopMargin(6)
    shape.setBottomMargin(12)
    shape.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(shape)
    for at in range(table.columns()):
        cell = table.cellAt(0, at)
        look = cell.format()
        look.setBackground(theme.colour("raised"))
        look.setFontWeight(QFont.Weight.DemiBold)
        cell.setFormat(look)
