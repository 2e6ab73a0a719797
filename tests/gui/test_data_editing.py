import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.changes import ChangesState
from pcru_studio.workspace.previews import Previews
from tests.gui.driving import answering, dialog, retype, shown
from tests.support import election


@pytest.fixture
def seat(studio, tmp_path):
    studio.session.open(ProjectFiles.open(election.write(tmp_path)))
    studio.session.use_corpus(CorpusEntry(tmp_path / "seats.jsonl"))
    studio.settle()
    studio.window.rules.editor.setFocus()
    return studio


def hovered(studio, text, offset=1):
    studio.point_at(text, offset)
    studio.command("describe")
    hover = studio.window.rules.hover
    assert hover.isVisible()
    return [label.text() for label in hover.content.findChildren(QLabel)]


def greedy(studio):
    return studio.session.outputs.value.of("greedy").text


def test_a_rule_is_typed_with_the_corpus_fields(seat):
    rules = seat.window.rules
    seat.append("Party when par\t = ")
    assert rules.completer.isVisible() and rules.completer.height() > rules.completer.list.height()
    QTest.keyClicks(rules.editor, "\t -> {num\t")
    assert rules.completer.hint.text().startswith("Argument 1 of number(x, places?)")
    QTest.keyClicks(rules.editor, "vo\t, 1")
    assert rules.completer.isVisible() and not rules.completer.list.isVisible()
    QTest.keyClicks(rules.editor, ")} .")
    assert not rules.completer.isVisible()
    QTest.keyClick(rules.editor, Qt.Key.Key_Return)
    assert rules.editor.text.endswith('Party when party = "red" -> {number(votes, 1)} .\n')


def test_a_hover_gives_the_value_for_the_row_or_the_typed_input(seat):
    said = ["For row 1", "growth > 0 is false: growth = -0.02"]
    assert hovered(seat, "growth > 0")[-2:] == said
    seat.session.select_row(1)
    assert hovered(seat, "> 0 ->") == ["For row 2", "growth > 0 is true"]
    seat.session.select(typed='{"turnout": 3, "prior": 2}')
    assert hovered(seat, "let growth", 5)[-2:] == [
        "For the input in the Generation tab",
        "growth = 0.5",
    ]
    seat.append("Broken -> {prior")
    assert hovered(seat, "let growth", 5)[-1] == "growth = 0.5"
    assert "no errors" in hovered(seat, "{prior", 2)[-1]


def test_renaming_a_field_says_that_the_data_stays(seat):
    seat.point_at("prior")
    seat.command("rename")
    assert "2 places. The data is not changed" in dialog().note.text()
    retype(dialog().box, "before")
    assert seat.window.rules.editor.text == election.GRAMMAR.replace("prior", "before")


def test_a_table_is_read_again_when_it_changes_goes_or_comes(seat, tmp_path):
    def write(text):
        path = tmp_path / "parties.csv"
        path.write_text(text) if text else path.unlink()
        seat.window.file_actions.poll()
        seat.settle()

    assert "navy" in greedy(seat)
    write(election.PARTIES.replace("navy", "azure"))
    assert "azure" in greedy(seat)
    write("")
    assert seat.session.has_errors
    write(election.PARTIES)
    assert not seat.session.has_errors and "navy" in greedy(seat)
    assert list(seat.session.files.documents) == ["seat.pcru"]


def test_a_new_grammar_finds_its_table_once_it_is_saved(studio, tmp_path):
    election.write(tmp_path)
    studio.command("new")
    studio.write(election.GRAMMAR)
    assert "Save the grammar in its table's folder" in studio.session.problems[0].message
    with answering(tmp_path / "mine.pcru"):
        studio.command("save")
    assert not studio.session.has_errors


def test_figures_and_changes_with_conditions_and_a_table(studio, tmp_path):
    (tmp_path / "t.csv").write_text("key,word\n1,one\n2,two\n")
    (tmp_path / "c.csv").write_text("a,text\n1,one\n1,just one\n2,two\n")
    rules = "S when a = 1 -> {t[a].word} | just {each a: T}\nS otherwise -> T\n"
    rules += "T -> {t[either(item, a)].word}\n"
    (tmp_path / "g.pcru").write_text(f'input columns -> S\ntable t = "t.csv"\n{rules}')
    studio.session.open(ProjectFiles.open(tmp_path / "g.pcru"))
    studio.session.use_corpus(CorpusEntry(tmp_path / "c.csv"))
    studio.settle()
    figures = [figure for figure, _ in studio.window.rules.badges.in_view()]
    assert [figure.uses for figure in figures] == [1, 1, 1, 2]
    studio.point_at("= 1")
    assert studio.session.selection.subject.rule == "S when a = 1 -> {t[a].word}"
    studio.write(studio.window.rules.editor.text.replace("just", "only"))
    studio.tab("Changes")
    studio.settle()
    assert studio.session.feature(ChangesState).result.current


def test_the_outline_and_the_map(seat):
    table = seat.tab("Outline").table
    assert shown(table, "Name")[5:] == ["Many", "top", "growth", "share", "winner", "parties"]
    seat.cell(table, 7, "Name")
    assert seat.window.rules.editor.place == (5, 5)
    seat.point_at("{name}")
    assert [name for name, _ in seat.tab("Map").view.boxes] == ["Candidate", "Result", "Party"]


def test_typing_the_brace_that_completion_closed_steps_over_it(seat):
    seat.append("Extra -> {turno\t} {turno\t and }")
    assert seat.window.rules.editor.text.endswith("Extra -> {turnout} {turnout} and }")


def test_the_list_stays_open_when_the_editor_scrolls_under_it(seat):
    rules = seat.window.rules
    seat.write(election.GRAMMAR + "# more\n" * 60)
    seat.append("Extra -> {")
    seat.settle()
    bar = rules.editor.verticalScrollBar()
    before = bar.value()
    rules.editor.setMinimumHeight(rules.editor.height() + 60)
    assert bar.value() < before and rules.completer.isVisible()
    bar.setValue(0)
    assert not rules.completer.isVisible()


@pytest.mark.parametrize(
    ("reader", "data"), [("slots", "town[Hull]"), ("json", '{"town": "Hull"}')]
)
def test_a_new_grammar_is_offered_the_reader_of_its_corpus(studio, tmp_path, reader, data):
    (tmp_path / "c.tsv").write_text(f"input\ttext\tauthor\n{data}\tin Hull\ta\n")
    studio.command("new")
    studio.session.use_corpus(CorpusEntry(tmp_path / "c.tsv"))
    studio.settle()
    rules = studio.window.rules
    prompt = rules.strip.reader_prompt
    assert f"the {reader} reader" in prompt.message.text()
    studio.append("Extra -> {tow\t")
    assert rules.editor.text.endswith("{town}")
    studio.press(prompt.button)
    assert f"\ninput {reader} -> Report\n" in rules.editor.text and not prompt.isVisible()
    studio.write("input columns -> S\nS -> by {author}")
    assert not prompt.isVisible()


def test_samples_come_from_rows_or_say_that_they_do_not(studio, tmp_path):
    def sampled():
        studio.point_at("columns")
        studio.point_at("{town}")
        return studio.session.feature(Previews).of("S -> in {town}")

    studio.command("new")
    studio.write("input columns -> S\nS -> in {town}")
    assert sampled().startswith("S gives, for a made-up input:")
    (tmp_path / "c.csv").write_text("town,text\nHull,in Hull\n")
    studio.session.use_corpus(CorpusEntry(tmp_path / "c.csv"))
    studio.settle()
    assert sampled() == "S gives, for some rows: “in Hull”"


def test_the_generation_tab_keeps_numbers_and_names_as_the_data_has_them(studio, tmp_path):
    (tmp_path / "c.jsonl").write_text('{"due_day": 12088, "a": {"b": [1]}, "text": "x"}\n')
    studio.write("input json -> S\nS -> {date(due_day)}")
    studio.session.use_corpus(CorpusEntry(tmp_path / "c.jsonl"))
    page = studio.tab("Generation")
    studio.settle()
    assert page.inputs.input.text() == '{"due_day": 12088, "a": {"b": [1]}}'
    assert page.body.message.text().startswith("due_day must be a date")


def test_narrow_tabs_give_up_their_icons_and_stay_in_view(studio):
    tabs = studio.window.tabs
    splitter, wide = tabs.parentWidget(), tabs.parentWidget().sizes()
    splitter.setSizes([sum(wide) - 630, 630])
    studio.until(lambda: tabs.bar.tabIcon(0).isNull())
    studio.until(lambda: tabs.bar.rect().contains(tabs.bar.tabRect(tabs.bar.count() - 1)))
    splitter.setSizes([400, sum(wide) - 400])
    studio.until(lambda: not tabs.bar.tabIcon(0).isNull())
