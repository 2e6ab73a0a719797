from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from pcru_studio import load_model
from tests.gui.driving import answering, pick, retype, shown, turn
from tests.support.trains import TRAINS


def start_wizard(studio, tmp_path, table):
    (tmp_path / "trains.csv").write_text(table)
    with answering(tmp_path / "trains.csv"):
        studio.command("draft")
    wizard = studio.dialog("DraftWizard")
    studio.press(wizard.confirm)
    studio.until(lambda: not wizard.task.running)
    return wizard


def greedy(studio, typed):
    panel = studio.tab("Generation")
    retype(panel.inputs.input, typed)
    studio.settle()
    return panel.texts.lines["greedy"].words.toPlainText()


def test_the_tutorial(studio, tmp_path):
    wizard = start_wizard(studio, tmp_path, TRAINS)
    assert list(wizard.fields.lines) == ["destination", "platform", "delay", "cause"]
    assert wizard.confirm.isDefault()
    studio.press(wizard.confirm)
    studio.until(lambda: studio.session.files.name == "trains")
    studio.settle()
    assert not studio.window.commands.actions["undo"].isEnabled()
    typed = "destination=West Vale, platform=11, delay=1"
    assert greedy(studio, typed).endswith("platform 11. It is 1 minutes late.")

    lines = studio.window.rules.editor.text.splitlines()
    [at] = [at for at, line in enumerate(lines) if line.startswith("DelayPhrase(Delay) ->")]
    lines[at] = """type Many = 2..
DelayPhrase(1) -> it is 1 minute late
DelayPhrase(Many) -> it is {Many} minutes late | it is running {Many} minutes late"""
    studio.write("\n".join(lines))
    wanted = "The train to West Vale leaves from platform 11. It is 1 minute late."
    assert greedy(studio, typed) == wanted
    assert set(shown(studio.tab("Sentences").sentences.table, "Coverage")) == {"Full"}

    with answering(tmp_path / "trains.pcrumodel"):
        studio.command("export_generator")
    exported = studio.dialog("ExportedDialog")
    studio.press(exported.confirm)
    assert len(QApplication.clipboard().text().splitlines()) == 3
    assert load_model(tmp_path / "trains.pcrumodel").generate(typed) == wanted


def test_a_field_can_be_left_unsaid(studio, tmp_path):
    wizard = start_wizard(studio, tmp_path, TRAINS)
    pick(wizard.fields.lines["cause"][1], "ignored")
    studio.press(wizard.confirm)
    studio.until(lambda: studio.session.files.name == "trains")
    text = greedy(studio, "destination=Ashby, platform=2, delay=9, cause=bad weather")
    assert "9 minutes" in text and "weather" not in text


def test_texts_that_ignore_their_data_are_refused_in_the_wizard(studio, tmp_path):
    rows = "".join(f"{n},{'ab'[n % 2]},The sea is calm today.\n" for n in range(30))
    wizard = start_wizard(studio, tmp_path, "size,kind,text\n" + rows)
    assert "nothing to do with" in wizard.problem.text() and not wizard.back.isVisible()
    wizard.reject()
    assert not isinstance(QApplication.activeModalWidget(), QMessageBox)
    assert studio.session.files.name == "gust"


def test_the_chunker_previews_and_adds_rules_in_one_step(studio):
    editor, before = studio.window.rules.editor, studio.window.rules.editor.text
    studio.command("chunk")
    chunker = studio.dialog("Chunker")
    chunker.patterns.setPlainText("Speed = (")
    studio.until(lambda: chunker.problem.text())
    assert not chunker.confirm.isEnabled()
    chunker.patterns.setPlainText("Gusting = gust* to? NUMBER")
    studio.until(chunker.confirm.isEnabled)
    assert "[Gusting gusts 32] in showers" in shown(chunker.sentences, "Sentence")
    turn(chunker.bar, "Phrases")
    assert shown(chunker.phrases, "Uses") == ["3", "1", "1"]
    studio.press(chunker.confirm)
    studio.until(lambda: "Gusting(" in editor.text)
    studio.settle()
    assert not studio.session.has_errors
    editor.undo()
    assert editor.text == before


def test_enter_drafts_on_the_first_page(studio, tmp_path):
    (tmp_path / "trains.csv").write_text(TRAINS)
    with answering(tmp_path / "trains.csv"):
        studio.command("draft")
    wizard = studio.dialog("DraftWizard")
    studio.until(wizard.isActiveWindow)
    studio.qtbot.keyClick(wizard.focusWidget(), Qt.Key.Key_Return)
    assert wizard.task.running
    wizard.reject()


def test_an_unsaved_draft_is_compared_with_its_first_text(studio, tmp_path):
    studio.press(start_wizard(studio, tmp_path, TRAINS).confirm)
    studio.until(lambda: studio.session.files.name == "trains")
    page = studio.tab("Changes")
    studio.settle()
    assert page.body.title.text() == "The grammar has not changed"
    studio.append("DelayPhrase(Delay) -> it is late")
    studio.settle()
    assert page.tiles["Rules"].figure.text() == "1"
