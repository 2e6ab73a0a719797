import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMessageBox

from pcru_studio.engine import storage
from pcru_studio.project.autosave import Autosave, write_autosave
from pcru_studio.project.open_files import ProjectFiles
from tests.gui.driving import GRAMMAR, answering, dismiss, shown

TYPIST = """
import sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pcru_studio.gui.window import MainWindow

application = QApplication([])
application.setOrganizationName("pcru-studio-tests")
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[2])
window = MainWindow()
window.start(Path(sys.argv[1]))
window.rules.editor.moveCursor(QTextCursor.MoveOperation.End)
QTest.keyClicks(window.rules.editor, "S -> S")
application.exec()
"""


def test_what_was_typed_before_a_kill_is_recovered(qtbot, launch, project, tmp_path):
    home = Path(QSettings().fileName()).parent
    typist = subprocess.Popen([sys.executable, "-c", TYPIST, project, tmp_path / "ini"])
    try:
        qtbot.waitUntil(lambda: any(home.glob("recovery/*/texts.json")), timeout=120_000)
    finally:
        typist.kill()
        typist.wait()
    studio = launch(project)
    studio.settle()
    rules = studio.window.rules
    assert rules.editor.text == GRAMMAR + "S -> S" and "recovered" in rules.prompt.message.text()
    assert (tmp_path / "gust.pcru").read_text() == GRAMMAR
    studio.command("undo")
    assert rules.editor.text == GRAMMAR


@pytest.mark.parametrize("origin", ["made", "new", "empty file"])
def test_undo_does_not_empty_recovered_work_that_was_never_saved(studio, tmp_path, origin):
    (empty := tmp_path / "empty.pcru").write_text("")
    files = {
        "made": ProjectFiles.unsaved_grammar("made.pcru", "S -> a"),
        "new": ProjectFiles.new(),
        "empty file": ProjectFiles.open(empty),
    }[origin]
    files.document.text = GRAMMAR
    write_autosave(studio.window.file_actions.autosaver.home / "left", Autosave.of(files))
    assert studio.window.file_actions.recover(None)
    studio.window.rules.editor.undo()
    assert studio.window.rules.editor.text == GRAMMAR and studio.session.files.modified


def test_a_change_on_disk_is_asked_about(studio, tmp_path):
    rules, path = studio.window.rules, tmp_path / "gust.pcru"
    path.write_text(GRAMMAR + "# theirs\n")
    studio.window.file_actions.poll()
    assert rules.prompt.message.text() == "gust.pcru has changed on disk."
    studio.press(rules.prompt.button)
    assert rules.editor.text.endswith("# theirs\n") and not rules.prompt.isVisible()
    studio.append("# mine")
    path.write_text("# theirs again\n")
    with answering(QMessageBox.StandardButton.Cancel):
        studio.command("save")
    assert path.read_text() == "# theirs again\n"
    studio.window.file_actions.poll()
    studio.press(rules.prompt.keep)
    studio.command("save")
    assert path.read_text().endswith("# mine")


def test_an_empty_file_says_what_to_do(studio, tmp_path):
    (tmp_path / "empty.pcru").write_text("")
    with answering(tmp_path / "empty.pcru"):
        studio.command("open")
    assert "no rules" in shown(studio.window.rules.strip.table, "Problem")[0]


def test_a_read_only_file_is_marked(studio, tmp_path):
    (tmp_path / "gust.pcru").chmod(0o444)
    studio.window.file_actions.poll()
    assert studio.window.rules.state.text() == "Read-only"


def test_a_full_disk_keeps_the_old_file_and_the_new_text(studio, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    studio.append("# more")
    monkeypatch.setattr(storage.os, "fsync", full)
    studio.command("save")
    assert "space" in dismiss()
    assert (tmp_path / "gust.pcru").read_text() == GRAMMAR and studio.window.isWindowModified()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGKILL")
def test_killed_workers_are_replaced(studio):
    for worker in studio.worker_ids():
        os.kill(worker, signal.SIGKILL)
    studio.append('Where -> "<b>sadly</b>"')
    studio.settle()
    assert shown(studio.window.corpus.sentences.table, "Coverage").count("Fully covered") == 5
