"""Proofreading, correcting, guaranteeing and exporting, through the real widgets."""

import csv

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import pcru_studio
from pcru_studio.gui.expert.presentation import Presentation
from pcru_studio.gui.widgets import table_model
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry, Project, load_project, save_project
from tests.gui.driving import answering, pick, retype, shown, turn

RULES = """output sentence_case, a_an
input columns -> Text
let systems = split(platforms, "/")
Text  -> {name} is a {genre} . it is Where {systems} .
Where -> out exclusively on | out on
"""
GAMES = """name,genre,platforms,text
Rook,puzzle,PC,Rook is a puzzle. It is out exclusively on PC.
Lark,racer,Mac,Lark is a racer. It is out exclusively on Mac.
Wren,arcade,PC/Mac,Wren is an arcade. It is out on PC and Mac.
"""
MORE = "  # Common.\n  | "
FIRST, SECOND = "{name} is a {genre}.", "It is out exclusively on {systems}."


@pytest.fixture
def page(studio, tmp_path):
    (tmp_path / "games.pcru").write_text(RULES)
    (tmp_path / "games.csv").write_text(GAMES)
    project = Project(tmp_path / "games.pcru", (CorpusEntry(tmp_path / "games.csv"),))
    save_project(project, tmp_path / "games.pcruproj")
    studio.session.open(ProjectFiles.open(tmp_path / "games.pcruproj"))
    page = studio.tab("Outputs")
    studio.settle()
    return page


def press_key(studio, widget, key):
    widget.setFocus()
    QTest.keyClick(widget, key)
    studio.settle()


def texts(studio, page):
    studio.settle()
    turn(page.bar, "Texts")
    studio.settle()
    return shown(page.texts.table, "Text")


@pytest.mark.parametrize("way", ["tab", "page", "list", "link"])
def test_turning_to_the_outputs_takes_the_keys_from_the_editor(studio, page, way):
    window = studio.window
    if way in ("tab", "link"):
        studio.tab("Corpus")
    window.rules.editor.setFocus()
    if way == "link":
        window.hub.show_page(page.page_id)
    elif way == "list":
        # Qt moves the focus only for a click that comes through the window.
        place = page.bar.mapTo(window, page.bar.tabRect(0).center())
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    elif way == "page":
        turn(window.tabs.current.bar, "Outputs")
    else:
        turn(window.tabs.bar, "Generation")
    studio.settle()
    press_key(studio, window.focusWidget(), Qt.Key.Key_A)
    assert window.rules.editor.text == RULES
    assert shown(page.patterns.table, "Verdict") == ["Approved", "Unread"]


def test_one_key_judges_a_pattern_and_the_project_keeps_it(studio, page, tmp_path):
    table = page.patterns.table
    assert (shown(table, "Pattern"), shown(table, "Rows")) == ([FIRST, SECOND], ["3", "3"])
    assert page.opened.words.text[slice(*page.opened.words.lit)] == "Rook is a puzzle."
    press_key(studio, table, Qt.Key.Key_A)
    assert "0% of 3 rows" in page.approved.text()
    assert page.opened.words.text[slice(*page.opened.words.lit)].startswith("It is out")
    press_key(studio, table, Qt.Key.Key_A)
    assert "100% of 3 rows" in page.approved.text()
    press_key(studio, table, Qt.Key.Key_R)
    assert shown(table, "Verdict") == ["Approved", "Rejected"]
    studio.command("save")
    stored = load_project(tmp_path / "games.pcruproj").extra["patterns"]
    assert stored == {FIRST: "approved", SECOND: "rejected"}
    page.search.setFocus()
    QTest.keyClicks(page.search, "a")
    assert (page.search.text(), studio.session.files.extra["patterns"]) == ("a", stored)


def test_the_texts_in_view_follow_an_edit_before_training_does(studio, page):
    session, editor = studio.session, studio.window.rules.editor
    before = texts(studio, page)
    with session.pools.learning._wake:  # none of its jobs can start meanwhile
        editor.selectAll()
        editor.insertPlainText(RULES.replace("it is Where", "it comes Where"))
        studio.until(lambda: shown(page.texts.table, "Text") != before)
        early = shown(page.texts.table, "Text")
        assert page.opened.words.text == early[0] and "It comes out" in early[0]
        assert page.status().state == "updating" and not page.export.isEnabled()
    assert len(set(texts(studio, page)) - set(before)) == 3


def test_a_correction_finds_its_rule_after_lines_have_moved(studio, page):
    model = studio.session.model.value
    studio.write(f"# Games.\n\n{RULES.replace(' | ', MORE)}")
    assert studio.session.model.value is model and page.status().state == "current"
    studio.word(page.opened.words, "exclusively")
    assert studio.window.rules.editor.place[0] == 7
    studio.press(page.opened.buttons["never"])
    studio.press(studio.dialog("CorrectionDialog").confirm)
    assert f"exclusively on [never]{MORE}out on" in studio.window.rules.editor.text


def test_a_retyped_sentence_is_previewed_applied_and_undone(studio, page):
    studio.press(page.patterns.verdicts.approve)
    studio.press(page.patterns.verdicts.approve)
    studio.cell(page.patterns.table, 0, "Pattern")
    studio.press(page.opened.buttons["retype"])
    box = studio.dialog("CorrectionDialog")
    assert (box.sentence.toPlainText(), box.confirm.isEnabled()) == ("Rook is a puzzle.", False)
    QTest.keyClick(box.sentence, Qt.Key.Key_Left)
    QTest.keyClicks(box.sentence, " game")
    studio.until(lambda: box.summary.text() == "It changes 3 of 3 texts.")
    assert "{name} is a {genre} game ." in box.rules.text
    assert shown(box.changes.table, "After")[2].startswith("Wren is an arcade game.")
    studio.press(box.confirm)
    table = page.patterns.table
    assert shown(table, "Pattern") == ["{name} is a {genre} game.", SECOND]
    assert shown(table, "Verdict") == ["Unread", "Approved"]
    studio.command("undo")
    assert studio.window.rules.editor.text == RULES
    assert shown(table, "Verdict") == ["Approved", "Approved"]


def test_a_failing_guarantee_is_mended_with_only_when(studio, page):
    studio.word(page.opened.words, "exclusively")
    assert "out exclusively on" in studio.window.inspector.code.text
    studio.choose(page.opened.menu, "Guarantee")
    box = studio.dialog("GuaranteeDialog")
    assert box.text.text() == "exclusively"
    retype(box.when, "count(systems) > 1")
    studio.settle()
    strip = studio.window.rules.strip.expectations
    assert shown(strip.table, "Verdict") == ["Fails"]
    assert "Wren is an arcade. It is out exclusively" in studio.window.inspector.facts.text
    assert shown(studio.window.inspector.notes, "Rule") == ["Where -> out exclusively on"]

    studio.press(page.opened.buttons["when"])
    box = studio.dialog("CorrectionDialog")
    pick(box.condition, "count(systems) = 1")
    studio.until(lambda: box.summary.text() == "It changes 1 of 3 texts.")
    studio.press(box.confirm)
    assert shown(strip.table, "Verdict") == ["Holds"]
    assert texts(studio, page)[2].endswith("It is out on PC and Mac.")


def test_never_say_warns_of_rows_that_would_lose_their_text(studio, page):
    studio.press(page.opened.buttons["never"])
    box = studio.dialog("CorrectionDialog")
    assert "3 rows would have no text" in box.summary.text()
    studio.press(box.confirm)
    assert "no text for 3 rows" in page.notice.message.text()


def test_a_wording_from_another_mode_can_be_preferred_on_the_compare_page(studio, page):
    compare = studio.tab("Compare").texts
    words = compare.lines["random"].words
    for seed in range(20):
        studio.session.select(seed=seed)
        studio.settle()
        if "is out on" in words.text:
            break
    start = words.text.index("out on")
    point = words.cursorRect(words.cursor_over((start, start))).center() + QPoint(3, 0)
    words.customContextMenuRequested.emit(point)
    studio.choose(compare.corrections["random"], "Prefer")
    studio.press(studio.dialog("CorrectionDialog").confirm)
    assert compare.lines["greedy"].words.text.endswith("It is out on PC.")


def test_new_data_is_written_for_searched_filtered_and_exported(studio, page, tmp_path):
    (tmp_path / "new.csv").write_text(
        "name,genre,platforms\nTern,word,PC\nKite,card,Mac\n,odd,PC\n"
    )
    with answering(tmp_path / "new.csv"):
        page.data.showPopup()
        QTest.keyClick(page.data.view(), Qt.Key.Key_End)
        QTest.keyClick(page.data.view(), Qt.Key.Key_Return)
    assert texts(studio, page)[::2] == ["Tern is a word. It is out exclusively on PC.", "(no text)"]
    assert studio.session.files.corpus.path.name == "games.csv"
    studio.press(page.notice.button)
    assert shown(page.texts.table, "Row") == ["3"]
    pick(page.filter, "All")
    retype(page.search, "KITE")
    studio.until(lambda: shown(page.texts.table, "Row") == ["2"])
    with answering(tmp_path / "out.csv"):
        studio.press(page.export)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["text"][:15]) for row in rows] == [("Kite", "Kite is a card.")]


def test_the_expert_judges_wordings_with_no_rule_in_sight(studio, page):
    studio.command("present")
    presentation = studio.window.findChild(Presentation)
    studio.until(presentation.isActiveWindow)
    turn(presentation.bar, "Wordings")
    studio.settle()
    review = presentation.wordings
    assert shown(review.facts, "Value") == ["Rook", "puzzle", "PC"]
    press_key(studio, review.words, Qt.Key.Key_R)
    assert review.place.text() == "Wording 2 of 2"
    press_key(studio, review.words, Qt.Key.Key_A)
    presentation.close()
    assert shown(page.patterns.table, "Verdict") == ["Rejected", "Approved"]


def test_export_shows_what_is_wrong_first_and_ships_the_chosen_mode(studio, page, tmp_path):
    studio.session.set_extra("expectation", [{"never_says": "exclusively"}])
    studio.press(page.patterns.verdicts.reject)
    studio.command("export_generator")
    box = studio.dialog("ExportDialog")
    lines = shown(box.findings, "Check")
    assert (box.verdict.text(), lines[0]) == (
        "This generator is not ready to publish",
        "1 expectation fails.",
    )
    assert {"1 pattern is rejected, in 3 of 3 rows.", "1 pattern is unread, in 3 of 3 rows."} < {
        *lines
    }
    pick(box.mode, "random")
    studio.export(tmp_path / "games.pcrumodel").reject()
    model, data = (
        pcru_studio.load_model(tmp_path / "games.pcrumodel"),
        "name=A, genre=b, platforms=C",
    )
    assert len({model.generate(data, seed=seed) for seed in range(20)}) == 2
    assert len({model.generate(data, "greedy", seed) for seed in range(20)}) == 1
    assert studio.session.files.extra["mode"] == "random"


def test_a_grammar_with_no_corpus_can_be_exported(studio, tmp_path):
    studio.session.open(ProjectFiles.new())
    studio.settle()
    studio.command("export_generator")
    studio.export(tmp_path / "new.pcrumodel").reject()
    model = pcru_studio.load_model(tmp_path / "new.pcrumodel")
    assert model.generate("home=A, away=B, home_goals=1, away_goals=1") == "A drew with B."


def test_a_long_table_is_searched_between_events(qtbot, monkeypatch):
    monkeypatch.setattr(table_model, "SORT_BATCH", 10)
    qtbot.addWidget(table := TableView("Long"))
    table.fill(table_model.Column("Text", [f"Row {at}" for at in range(300)], searched=True))
    table.search("row 29")
    assert len(table.source.rows) == 300
    qtbot.waitUntil(lambda: not table.source.is_working)
    assert list(table.source.rows) == [29, 129, 229, *range(290, 300)]
