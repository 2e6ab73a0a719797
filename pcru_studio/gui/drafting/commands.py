"""The menus' items for making rules from a corpus."""

from functools import partial
from pathlib import Path

from pcru_studio.engine.corpus.files import FilePreview
from pcru_studio.gui.commands import Commands
from pcru_studio.gui.corpus.sentences import SentencesPage
from pcru_studio.gui.shell.file_actions import CORPORA, FileActions
from pcru_studio.gui.task import Task
from pcru_studio.gui.widgets.saving import ask_to_open
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.jobs import corpora, drafting
from pcru_studio.workspace.pages import PageId
from .chunker import Chunker
from .new_rule import NewRuleDialog


def define(commands: Commands, file_actions: FileActions, sentences: SentencesPage) -> None:
    window, hub, session = commands.window, commands.hub, commands.hub.session
    reading = Task(window, hub, "Reading the corpus", "The corpus was not opened.", reads=True)

    def open_draft(files: ProjectFiles) -> None:
        file_actions.show(files)
        hub.show_page(PageId.COMPARE)

    def begin(entry: CorpusEntry, preview: FilePreview) -> None:
        from .wizard import DraftWizard  # slow to import

        DraftWizard(window, hub, entry, preview, open_draft).open()

    def read(path: Path) -> None:
        entry = CorpusEntry(path.absolute())
        reading.run(corpora.preview, entry.path, entry.mapping, done=partial(begin, entry))

    def draft() -> None:
        title = "Choose a table of data and texts"
        if file_actions.may_discard() and (path := ask_to_open(window, title, [CORPORA])):
            read(path)

    def draft_again() -> None:
        hub.command("reload_corpus")()  # for any rows or columns that were added
        hub.show_page(PageId.SUGGESTIONS)

    def chunk() -> None:
        if table := session.corpus.value:
            Chunker(window, hub, drafting.sample_texts(table.texts)).open()

    def make_rule() -> None:
        hub.show_page(PageId.SENTENCES)
        NewRuleDialog(window, hub, sentences.derivations.selected_words).open()

    hub.draft_wanted.connect(read)
    add = partial(commands.add, group="chunks", enabled=lambda: session.corpus.value)
    commands.add(
        "draft", "New Project from &Corpus…", draft, "auto-fix", group="draft", anywhere=True
    )
    add("draft_again", "Draft A&gain", draft_again, "auto-fix")
    add("chunk", "Chun&k the Texts…", chunk, "code-brackets")
    add("make_rule", "Make a Rule from the Selected &Words…", make_rule, "playlist-plus")
