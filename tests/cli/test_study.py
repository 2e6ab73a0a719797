import csv
import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from scipy import stats

from pcru_studio.evaluation.studies.study_file import load_study

SAMPLES = Path(__file__).parent / "samples"
SMALL = "--systems", "human,greedy,random", "--inputs", "6", "--raters", "3"


@pytest.fixture
def study(pcru):
    assert pcru("study", "new", "restaurant", "-o", "s.pcrustudy", *SMALL).status == 0
    return load_study(Path("s.pcrustudy"))


def rating(study, number, place):
    """Made up, for these tests only: the later a system is in the study, the worse."""
    return 6 - 2 * study.rater(number).trials[place].system + (number + place) % 2


def send(study, number, count=None, name=None, **changes):
    places = range(len(study.rater(number).trials))[:count]
    answers = [
        {"trial": at + 1, "ratings": [rating(study, number, at), 4], "comment": ""} for at in places
    ]
    sent = {"format": "study-ratings", "version": 1, "study": study.id, "rater": number}
    path = Path(name or f"r{number}.json")
    path.write_text(json.dumps(sent | {"answers": answers, "comment": ""} | changes))
    return str(path)


def test_the_papers_design_gives_each_pair_two_trials(pcru):
    styles = [f"style={name}" for name in ("standard", "terse", "nautical", "narrative")]
    systems = ",".join(["human,greedy,roulette,viterbi,ngram,random,handcrafted", *styles])
    assert pcru("study", "new", "wind", "-o", "s.pcrustudy", "--systems", systems).status == 0
    study = load_study(Path("s.pcrustudy"))
    assert (len(study.items), len(study.systems), len(study.raters), len(study.practice)) == (
        22,
        11,
        22,
        3,
    )
    counts = Counter(trial for rater in study.raters for trial in rater.trials)
    assert len(counts) == 22 * 11 and set(counts.values()) == {2}
    for rater in study.raters:
        assert sorted(trial.item for trial in rater.trials) == list(range(22))
        assert set(Counter(trial.system for trial in rater.trials).values()) == {2}
    for page in Path("s-pages").iterdir():
        text = page.read_text(encoding="utf-8").lower()
        assert not [name for name in (*systems.split(","), "pcru", "://") if name in text]


def test_each_kind_of_file_is_named(pcru, study, write):
    other = [{"trial": 1, "ratings": [1, 1], "comment": ""}]
    files = {
        send(study, 1): "complete",
        send(study, 2, 2): "partial",
        send(study, 1, name="again.json"): "repeated",
        send(study, 1, name="changed.json", answers=other): "conflicting",
        write("foreign.json", Path("r1.json").read_text().replace(study.id, "x")): "foreign",
        write("cut.json", Path("r1.json").read_text()[:90]): "unreadable",
        send(study, 3, name="eight.json", answers=[other[0] | {"ratings": [8, 1]}]): "unreadable",
    }
    result = pcru("study", "import", "s.pcrustudy", *files, "--json")
    assert result.status == 1
    assert [each["status"] for each in result.json["files"]] == list(files.values())
    assert [
        each["rated"] for each in pcru("study", "status", "s.pcrustudy", "--json").json["raters"]
    ] == [6, 2, 0]


def test_the_analysis_is_scipys(pcru, study):
    pcru("study", "import", "s.pcrustudy", *(send(study, number) for number in (1, 2, 3)))
    groups = [[], [], []]
    for number, rater in enumerate(study.raters, 1):
        for place, trial in enumerate(rater.trials):
            groups[trial.system].append(rating(study, number, place))
    out = pcru("study", "results", "s.pcrustudy").out
    assert f"F(2, 15) = {stats.f_oneway(*groups).statistic:.3f}" in out
    for system, group in zip(study.systems, groups, strict=True):
        assert any(
            system.name in line and f"{stats.tmean(group):.2f}" in line for line in out.splitlines()
        )


def test_a_study_knows_its_model_and_is_never_replaced(pcru, study):
    pcru("export", "restaurant", "-o", "same.pcrumodel")
    pcru("train", "restaurant", "restaurant-synthetic", "--order", "3", "-o", "other.pcrumodel")
    assert pcru("study", "status", "s.pcrustudy", "--model", "same.pcrumodel").status == 0
    assert pcru("study", "status", "s.pcrustudy", "--model", "other.pcrumodel").status == 1
    assert "the file exists" in pcru("study", "new", "restaurant", "-o", "s.pcrustudy").err


def test_version_1_still_opens(pcru):
    shutil.copy(SAMPLES / "version-1.pcrustudy", "old.pcrustudy")
    assert (
        pcru("study", "import", "old.pcrustudy", str(SAMPLES / "version-1-ratings.json")).status
        == 0
    )
    study = load_study(Path("old.pcrustudy"))
    assert [rater.status for rater in study.raters] == ["finished", "waiting"]
    assert [answer.ratings for answer in study.rater(1).answers] == [(1, 2), (3, 4)]
    assert [system.name for system in study.systems] == ["human", "greedy"]


def test_markup_and_formulas_stay_text(pcru, write):
    texts = ["<script>alert(1)</script>", "<b>x</b>", "=1+1"]
    lines = (f"Gusts({30 + at}, n, n)\t{text}\n" for at, text in enumerate(texts * 2))
    files = "gusts", write("m.tsv", "input\ttext\n" + "".join(lines))
    pcru("report", *files, "-o", "report.html", "--title", texts[1], "--examples", "6")
    pcru("present", *files, "-o", "slides.html")
    pcru(
        "study",
        "new",
        *files,
        "-o",
        "s.pcrustudy",
        "--systems",
        "human",
        "--inputs",
        "3",
        "--raters",
        "1",
    )
    for name in "report.html", "slides.html", "s-pages/rater-01.html":
        page = Path(name).read_text(encoding="utf-8")
        assert "alert(1)" in page and texts[0] not in page and texts[1] not in page
    pcru("evaluate", *files, "--systems", "greedy", "--worst", "6", "-o", "scores.csv")
    with Path("scores.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = {cell for line in csv.reader(file) for cell in line}
    assert "'=1+1" in cells and "=1+1" not in cells


def test_case_and_spacing_give_no_source_away(pcru, write):
    write("g.pcru", "output upper_case\ntype N = 1..99\nstart S(N)\nS(N) -> gusts , to {N} .\n")
    write("c.tsv", "input\ttext\n" + "".join(f"S({n})\tgusts , to {n} .\n" for n in range(1, 7)))
    files = "g.pcru", "c.tsv", "--systems", "human,greedy"
    [slide] = pcru("present", *files, "--limit", "1", "--hide", "--json").json["slides"]
    assert [each["text"] for each in slide["texts"]] == ["GUSTS, TO 1."] * 2
    assert {each["original"] for each in slide["texts"]} == {"gusts , to 1 .", "GUSTS, TO 1."}
    assert "gusts , to 1 ." in pcru("present", *files).out
    assert "gusts" not in pcru("present", *files, "--hide").out
    pcru("present", *files, "--hide", "-o", "slides.html")
    page = Path("slides.html").read_text(encoding="utf-8")
    assert page.count("GUSTS, TO ") == 12 and "gusts" not in page
    pcru("study", "new", *files, "-o", "s.pcrustudy", "--inputs", "2", "--raters", "2")
    study = load_study(Path("s.pcrustudy"))
    texts = [text for item in study.items for text in item.texts]
    assert {text[:-2] for text in (*texts, *(p.text for p in study.practice))} == {"GUSTS, TO "}
