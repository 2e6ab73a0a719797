"""Choosing, adding, renaming and removing the project's named models."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import Combo, tool
from pcru_studio.gui.widgets.dialog import NameDialog
from pcru_studio.gui.widgets.layouts import row
from pcru_studio.gui.widgets.text import caption, tooltip
from pcru_studio.workspace.models import Models, describe
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.styles import StylesState


class ModelChooser(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub
        self._models = models = hub.session.feature(Models)
        self.names = Combo("Model", 12)
        self.names.activated.connect(lambda at: models.switch(models.names[at]))
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_add_menu)
        self.add = tool("Add a model", "plus", self.menu)
        self.rename = tool("Rename this model", "pencil-outline", self._rename)
        self.remove = tool("Remove this model", "trash-can-outline", models.remove)
        parts = (self.names, self.add, self.rename, self.remove)
        self.setLayout(row(*parts, spacing=2, grow=self.names))

    def refresh(self) -> None:
        models = self._models
        self.names.set_items(models.names, models.names.index(models.current))
        self.names.setToolTip(tooltip(describe(models.entries[models.current])))
        self.remove.setEnabled(len(models.names) > 1)

    def copy(self) -> None:
        models = self._models
        NameDialog(self, "Add a model", models.free_name(models.current), models.add).open()

    def _rename(self) -> None:
        NameDialog(self, "Rename the model", self._models.current, self._models.rename).open()

    def _fill_add_menu(self) -> None:
        self.menu.clear()
        self.menu.addAction("A Copy of This One…", self.copy)
        self.menu.addSeparator()
        for name in self._hub.session.feature(StylesState).columns:
            self.menu.addAction(caption(f"One for Each {name}"), partial(self._add_styles, name))

    def _add_styles(self, name: str, *_: object) -> None:
        self._hub.session.feature(StylesState).add_styles(name)
        self._hub.show_page(PageId.STYLES)
