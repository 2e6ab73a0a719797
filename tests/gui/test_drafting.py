from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QToolButton

from pcru_studio import load_model
from tests.gui.driving import answering, pick, retype, shown, turn
from tests.support.drafts import hotels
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

    assert len(studio.session.check.value.diagnostics) == 1
    editor = studio.window.rules.editor
    lines = [line for line in editor.text.splitlines() if not line.startswith("# To review")]
    [at] = [at for at, line in enumerate(lines) if line.startswith("Detail ->")]
    lines[at] = lines[at].replace("minutes", "Minutes")
    lines += ["Minutes when delay = 1 -> minute", "Minutes otherwise -> minutes"]
    studio.write("\n".join(lines))
    wanted = "The train to West Vale leaves from platform 11. It is 1 minute late."
    assert greedy(studio, typed) == wanted
    assert not studio.session.check.value.diagnostics
    assert set(shown(studio.tab("Sentences").sentences.table, "Coverage")) == {"Fully covered"}

    patterns = studio.tab("Outputs").patterns
    studio.settle()
    for _ in patterns.table.source.rows:
        studio.press(patterns.verdicts.approve)
    studio.command("export_generator")
    assert studio.dialog("ExportDialog").verdict.text() == "Every check has passed"
    exported, copied = studio.export(tmp_path / "trains.pcrumodel"), []
    for copy in exported.findChildren(QToolButton)[1:]:
        studio.press(copy)
        copied.append(QApplication.clipboard().text())
    assert [line.split()[0] for line in copied] == ["pcru", '{"input":', "pip"]
    studio.press(exported.confirm)
    assert len(QApplication.clipboard().text().splitlines()) == 3
    assert load_model(tmp_path / "trains.pcrumodel").generate(typed) == wanted


def test_a_field_can_be_left_unsaid(studio, tmp_path):
    wizard = start_wizard(studio, tmp_path, TRAINS)
    assert any("because of" in text.text() for text in wizard.samples.texts)
    pick(wizard.fields.lines["cause"].use, "Ignored")
    studio.until(lambda: not wizard.task.running)
    assert not any("because of" in text.text() for text in wizard.samples.texts)
    studio.press(wizard.confirm)
    studio.until(lambda: studio.session.files.name == "trains")
    text = greedy(studio, "destination=Ashby, platform=2, delay=9, cause=bad weather")
    assert "9 minutes" in text and "weather" not in text


def test_a_wording_is_struck_out_and_the_draft_opens_with_that_correction(studio, tmp_path):
    table = "input,text\n" + "".join(f'"{given}",{text}\n' for given, text in hotels(80))
    wizard = start_wizard(studio, tmp_path, table)
    [tick] = [tick for (_, own), tick in wizard.fields.ticks.items() if own.value == "no"]
    assert "not welcome" in tick.text() and wizard.bar.tabText(1) == "To review (0)"
    wizard.fields.ensureWidgetVisible(tick)
    studio.qtbot.mouseClick(tick, Qt.MouseButton.LeftButton, pos=QPoint(8, tick.height() // 2))
    studio.press(wizard.confirm)  # without waiting for the new draft
    studio.until(lambda: studio.session.files.name == "trains")
    assert greedy(studio, "name[Elm], pets[no]") == "Elm is a hotel. The answer for pets is no."
    [warning] = studio.session.check.value.diagnostics
    assert "last resort for pets" in warning.message


def test_a_sheet_with_no_texts_gives_a_starter(studio, tmp_path):
    wizard = start_wizard(studio, tmp_path, "shop,staff\nMill Lane,4\nQuay,12\n")
    assert "starter" in wizard.heading.text()
    studio.press(wizard.confirm)
    studio.until(lambda: studio.session.files.name == "trains")
    assert greedy(studio, "shop=Elm, staff=3") == "The shop is Elm. The staff is 3."


def test_drafting_again_offers_a_new_columns_sentence_and_keeps_the_edits(studio, tmp_path):
    studio.press(start_wizard(studio, tmp_path, TRAINS).confirm)
    studio.until(lambda: studio.session.files.name == "trains")
    studio.append("Opening -> all aboard for {destination} at platform {platform} .")
    header, *rows = TRAINS.splitlines()
    rows = [f"{n},{row} It has {n} coaches." for n, row in enumerate(rows, 101)]
    (tmp_path / "trains.csv").write_text("\n".join([f"coaches,{header}", *rows]))
    studio.command("draft_again")
    page = studio.tab("Suggestions")
    studio.until(lambda: page.field.findData("coaches") > 0)
    pick(page.field, "Sentences for coaches")
    studio.settle()
    assert shown(page.table, "Suggestion") == ["it has {coaches} coaches ."]
    studio.press(page.apply)
    studio.settle()
    assert greedy(studio, "destination=Elm, platform=2, coaches=8").endswith("It has 8 coaches.")
    assert "all aboard" in studio.window.rules.editor.text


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
    studio.append("Detail says delay -> it is late .")
    studio.settle()
    assert page.tiles["Rules"].figure.text() == "1"
