from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.gui.driving import GRAMMAR, click, dialog, retype, shown, turn

KEY = Qt.Key

FIVE_MISTAKES = """\
type Nv = 1..99
start Gust(Nv)
Gust(Nv) -> Verbb {Nv} Tail(rain) Size(100)
Verb -> gusting | {Nv2 gusts
Tail -> later
Size(Nv) -> {Nv} Unit(Speed)
Unit(Nv) -> knots
"""


def test_five_mistakes_are_each_shown_at_their_own_place(studio):
    studio.write(FIVE_MISTAKES)
    rules = studio.window.rules
    assert shown(rules.strip.table, "Place") == ["3:13", "3:24", "3:40", "4:19", "6:23"]
    underlined = [cursor.selectedText() for cursor, _ in rules.editor.marks.problems]
    assert [text[:4] for text in underlined] == ["Verb", "Tail", "100", "{", "Spee"]
    studio.command("next_problem")
    assert rules.editor.place == (3, 13) and "Verb" in studio.window.inspector.facts.text


def test_a_quick_fix_is_one_undo_step(studio):
    broken = GRAMMAR.replace("-> Verb", "-> Vreb")
    studio.write(broken)
    studio.point_at("Vreb")
    studio.command("quick_fix")
    menu = studio.window.rules.quick_fixes.menu
    assert "Verb" in menu.actions()[0].text()
    QTest.keyClick(menu, KEY.Key_Return)
    studio.settle()
    assert studio.window.rules.editor.text == GRAMMAR and not studio.session.problems
    studio.command("undo")
    assert studio.window.rules.editor.text == broken


def test_relations_types_and_variables_are_completed(studio):
    rules = studio.window.rules
    rules.editor.setFocus()
    for typed in "Gu", "N":
        studio.append(typed)
        assert rules.completer.isVisible()
        QTest.keyClick(rules.editor, KEY.Key_Tab)
    studio.append("2) -> {")
    assert [each.text for each in rules.completer.found.candidates][:2] == ["Nv2", "author"]
    QTest.keyClick(rules.editor, KEY.Key_Return)
    assert rules.editor.text == GRAMMAR + "Gust(Nv2) -> {Nv2}"


def test_constants_are_completed_by_the_type_of_their_place(studio):
    studio.write("type Sky = sun | rain\ntype Day = sunday\nS -> A(sun)\nA(Sky) -> x\nS -> ")
    studio.append("A(")
    offered = [each.text for each in studio.window.rules.completer.found.candidates]
    assert offered[:2] in (["sun", "rain"], ["rain", "sun"]) and "sunday" not in offered
    QTest.keyClick(studio.window.rules.editor, KEY.Key_Escape)


def test_definitions_uses_and_the_way_back(studio):
    rules = studio.window.rules
    studio.point_at("Where |")
    studio.command("describe")
    said = [label.text() for label in rules.hover.content.findChildren(QLabel)]
    assert rules.hover.isVisible() and "in showers" in "".join(said)
    studio.command("definition")
    assert rules.editor.place == (6, 1)
    studio.command("back")
    assert rules.editor.place == (5, 15)
    studio.command("uses")
    assert shown(rules.strip.uses, "Place") == ["5:14", "5:22", "5:28", "6:1"]
    studio.cell(rules.strip.uses, 2, "Line")
    assert rules.editor.place == (5, 28)


def test_rename_lands_on_the_right_characters_after_an_emoji(studio):
    text = 'Böe -> "🌧 风" Ветер\nВетер -> "Ветер"  # Ветер\n'
    studio.write(text)
    studio.point_at("Ветер")
    studio.command("rename")
    box = dialog()
    box.box.setText("Böe")
    assert not box.confirm.isEnabled()
    retype(box.box, "Wind")
    studio.settle()
    assert studio.window.rules.editor.text == 'Böe -> "🌧 风" Wind\nWind -> "Ветер"  # Ветер\n'
    studio.command("undo")
    assert studio.window.rules.editor.text == text


def test_find_and_replace(studio):
    rules = studio.window.rules
    studio.command("replace")
    finder = rules.finder
    QTest.keyClicks(finder.wanted, "later")
    assert finder.count.text() == "1 of 3"
    QTest.keyClicks(finder.replacement, "soon")
    studio.press(finder.replace_all)
    assert rules.editor.text == GRAMMAR.replace("later", "soon")
    finder.wanted.clear()
    QTest.keyClick(finder.wanted, KEY.Key_Escape)
    studio.command("undo")
    assert rules.editor.text == GRAMMAR and not finder.isVisible()


def test_comments_brackets_and_the_formatter(studio):
    editor = studio.window.rules.editor
    studio.point_at("Tail ->")
    studio.command("toggle_comment")
    assert "\n# Tail ->" in editor.text and studio.session.has_errors
    studio.command("toggle_comment")
    assert editor.text == GRAMMAR
    studio.point_at("(Nv)", 0)
    assert [cursor.selectedText() for cursor in editor.marks.on("brackets")] == ["(", ")"]
    studio.write("# Why\nS->a|Long( 1,2 )  # kept\nLong(1 ,2)→b\n")
    studio.command("format")
    assert " ".join(editor.text.split()) == "# Why S -> a | Long(1, 2) # kept Long(1, 2) → b"


def test_an_included_file_has_a_tab_and_is_renamed_in_too(studio, tmp_path):
    (tmp_path / "words.pcru").write_text("Verb -> gusts\n")
    studio.write('include "words.pcru"\nstart S\nS -> Verb\n')
    rules = studio.window.rules
    studio.point_at("Verb")
    studio.command("rename")
    retype(dialog().box, "Gusting")
    studio.settle()
    turn(rules.files, "words.pcru")
    assert rules.editor.text == "Gusting -> gusts\n"
    studio.command("save")
    assert (tmp_path / "words.pcru").read_text() == "Gusting -> gusts\n"
    studio.command("undo")
    assert all("Verb" in text for text in studio.session.files.texts.values())


def test_figures_stand_beside_the_rules_and_lead_to_their_sentences(studio):
    rules = studio.window.rules
    figures = {figure.rule: (figure, area) for figure, area in rules.badges.in_view()}
    figure, area = figures["Verb -> gusts"]
    assert figure.label.replace(" ", "") == "3·50%"
    click(rules.editor.viewport(), area.center().toPoint())
    studio.settle()
    assert shown(studio.window.corpus.sentences.table, "Row") == ["1", "2", "3"]
    studio.append("Verb -> squalls")
    assert rules.badges.evidence.stale
    studio.settle()
    unused = [figure.rule for figure, _ in rules.badges.in_view() if not figure.uses]
    assert unused == ["Verb -> squalls"] and not rules.badges.evidence.stale


def test_the_rule_at_the_cursor_is_previewed(studio):
    studio.point_at("Tail ->")
    # Nothing, three phrases, and nine pairs, of which two repeat another text.
    assert studio.window.inspector.preview.text.startswith("Tail has 11 realisations")


def test_a_cycle_under_preview_is_a_problem_and_editing_goes_on(studio):
    studio.write("S -> a\n")
    studio.point_at("S")
    studio.append("S -> S")
    studio.settle()
    assert "S" in shown(studio.window.rules.strip.table, "Problem")[0]
    studio.append(" b")
    studio.settle()
    studio.point_at("S")
    assert not studio.session.has_errors
    assert "endlessly many" in studio.window.inspector.preview.text


def test_the_outline_and_the_map_lead_to_rules(studio):
    outline, editor = studio.tab("Outline"), studio.window.rules.editor
    assert shown(outline.table, "Name") == ["Gust", "Verb", "Tail", "Where", "Nv"]
    studio.cell(outline.table, 4, "Name")
    assert editor.place[0] == 1
    studio.cell(outline.table, 2, "Name")
    view = studio.tab("Map").view
    assert [name for name, _ in view.boxes] == ["Tail", "Gust", "Where"]
    click(view.viewport(), view.mapFromScene(view.boxes[2][1].sceneBoundingRect().center()))
    studio.settle()
    assert view.boxes[0][0] == "Where" and editor.place[0] == 6
