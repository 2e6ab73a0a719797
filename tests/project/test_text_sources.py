from dataclasses import replace
from pathlib import Path

import pytest

from pcru_studio import PcruError, save_model
from pcru_studio.engine import bundled
from pcru_studio.engine.corpus.files import ColumnMapping
from pcru_studio.engine.progress import no_progress
from pcru_studio.engine.records.readers import READERS
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry, ModelEntry
from pcru_studio.project.text_sources import TextSources
from tests.evaluation.cafes import CAFES, CORPUS, MODEL, ROWS

MAIN, BOB = ModelEntry("main"), ModelEntry("bob", where=("author=Bob",))
PHRASES = ModelEntry("phrases", system="pbsmt-unstructured")
SOURCES = TextSources([MAIN, BOB, PHRASES])
ANN = ModelEntry("", where=("author=Ann",))


def systems(names, corpus=CORPUS, sources=SOURCES):
    return sources.study_systems(sources.look_up(names), CAFES, corpus)


def text_of(system):
    return system.origin.model(no_progress).generate(ROWS[0], system.mode)


def offered(sources, reader, subsets):
    groups = sources.offer(READERS.get(reader), subsets)
    return {heading: [each.name for each in group] for heading, group in groups.items()}


@pytest.mark.parametrize(
    ("name", "title", "entry", "mode"),
    [
        ("HUMAN", "A person's text", None, "greedy"),
        ("greedy", "Usual wording", MAIN, "greedy"),
        ("Roulette", "Varied wording", MAIN, "roulette"),
        ("bob", "Bob: Usual wording", BOB, "greedy"),
        ("bob:viterbi", "Bob: Likeliest as a whole", BOB, "viterbi"),
        ("author=Ann", "Ann: Usual wording", ANN, "greedy"),
        ("author=Ann:random", "Ann: Any wording", ANN, "random"),
        ("at=12:30", "12:30: Usual wording", ModelEntry("", where=("at=12:30",)), "greedy"),
        ("phrases", "Phrases", PHRASES, "greedy"),
        ("handcrafted", "Handcrafted", ModelEntry("", system="handcrafted"), "greedy"),
        (
            "ngram+context+em+raw",
            "Most familiar phrases (context, em, raw)",
            ModelEntry("", raw=True, decision_maker="context", estimator="em"),
            "ngram",
        ),
    ],
)
def test_a_name_gives_a_plain_title_a_model_and_a_mode(name, title, entry, mode):
    found = SOURCES.text_source(name)
    assert (found.title, found.entry, found.mode, found.file) == (title, entry, mode, None)


@pytest.mark.parametrize(("ending", "mode"), [("", "greedy"), (":random", "random")])
def test_the_colon_of_a_drive_is_part_of_a_files_name(ending, mode):
    found = SOURCES.text_source(f"C:/models/old.pcrumodel{ending}")
    assert (found.file, found.entry, found.mode) == (Path("C:/models/old.pcrumodel"), None, mode)
    assert found.title.startswith("Old: ")


def test_a_mode_wins_over_a_model_of_the_same_name():
    found = TextSources([MAIN, ModelEntry("random", raw=True)]).text_source("random")
    assert (found.entry, found.mode) == (MAIN, "random")


def test_blank_and_repeated_names_are_dropped():
    found = SOURCES.look_up([" greedy", "", "human", "greedy "])
    assert [each.name for each in found] == ["greedy", "human"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (" ", "Name at least one system"),
        ("gredy", "no system 'gredy'"),
        ("ann:greedy", "no model 'ann'. There are: main, bob, phrases."),
        ("greedy+fast", "no option 'fast'"),
        ("old.pcrumodel:greedy+em", "trained already"),
    ],
)
def test_a_wrong_name_says_what_is_wrong(name, message):
    with pytest.raises(PcruError, match=message):
        SOURCES.look_up([name])


def test_a_synthetic_text_is_never_called_a_persons():
    example = TextSources.of(ProjectFiles.open(bundled.find_grammar("gusts")))
    assert example.text_source("human").title == "Example text (synthetic)"
    assert not TextSources.of(ProjectFiles.new()).synthetic


def test_styles_are_offered_for_columns_with_a_few_values_unless_a_model_has_them():
    subsets = {
        "author": {"Ann": 4, "Bob": 2, "": 1},
        "year": {"2024": 7},
        "id": dict.fromkeys("abcdefghijklm", 1),
    }
    groups = offered(SOURCES, "slots", subsets)
    assert groups["The corpus"] == ["human"] and len(groups["This generator"]) == 6
    assert groups["The project's other models"] == ["bob", "phrases"]
    assert groups["Styles"] == ["author=Ann"]
    assert "Styles" not in offered(SOURCES, "columns", subsets)  # its columns are its data


def test_only_systems_that_can_read_the_inputs_are_offered():
    alone = TextSources([MAIN])
    assert list(offered(alone, None, {})) == ["The corpus", "This generator"]
    wind, slots = (set(offered(alone, r, {})["Other systems"]) for r in ("wind", "slots"))
    assert wind - slots == {"handcrafted"} and len(slots) == 4
    assert offered(TextSources([PHRASES]), "slots", {})["This generator"] == ["phrases"]


def test_modes_share_a_model_and_a_style_learns_from_its_own_rows():
    human, greedy, viterbi, bob = systems(["human", "greedy", "viterbi", "bob"])
    assert human.origin is None and greedy.origin is viterbi.origin
    assert text_of(greedy) == "Fern is a coffee shop"
    assert text_of(bob) == "Fern remains a coffee shop"


def test_a_model_file_needs_no_corpus(tmp_path):
    save_model(MODEL, file := tmp_path / "old.pcrumodel")
    [system] = systems([str(file)], None)
    assert system.origin.recipe is None and text_of(system) == "Fern is a coffee shop"


def test_a_model_with_a_corpus_of_its_own_reads_it_by_the_projects_columns(tmp_path):
    path = tmp_path / "other.csv"
    path.write_text('text,data,final\nx,"name[Elm], eatType[cafe]",Elm remains a coffee shop\n')
    entry = CorpusEntry(path, ColumnMapping("data", "final"))
    sources = TextSources([MAIN, ModelEntry("other", path)], [entry])
    assert text_of(systems(["other"], sources=sources)[0]) == "Fern remains a coffee shop"


@pytest.mark.parametrize("corpus", [None, replace(CORPUS, text_column=None)])
def test_without_texts_only_the_grammars_modes_work(corpus):
    assert text_of(systems(["greedy"], corpus)[0]) == "Fern is a coffee shop"
    for name in "bob", "phrases":
        with pytest.raises(PcruError, match="without a corpus of texts"):
            systems([name], corpus)
