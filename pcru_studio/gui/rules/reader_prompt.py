"""A banner under the editor, for a corpus whose inputs need another reader."""

from pcru_studio.authoring.other_reader import reader_fix
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.notices import Banner
from pcru_studio.workspace.editor_data import EditorFields


class ReaderPrompt(Banner):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._drawn = hub, LastDrawn()
        self._fields = hub.session.feature(EditorFields)
        hub.changed.connect(self._refresh)

    def _refresh(self) -> None:
        reader = self._fields.other_reader
        if self._drawn.changed("reader", reader):
            message = f"The fields in the corpus's inputs need the {reader} reader."
            self.say(message if reader else "", offer=(f"Use input {reader}", self._use))

    def _use(self) -> None:
        texts = self._hub.session.files.texts
        self._hub.fix_wanted.emit(reader_fix(texts, self._fields.other_reader))
