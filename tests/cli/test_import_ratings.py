"""Which of a rater's files count. An answer is written `RATING EDITS COMMENT`."""

import json
import shutil
from itertools import permutations
from pathlib import Path

import pytest

from pcru_studio.engine.errors import InputError
from pcru_studio.evaluation.studies.rating import RatingSession
from pcru_studio.evaluation.studies.ratings_file import import_into, import_results
from pcru_studio.evaluation.studies.study_file import load_study

SAMPLES = Path(__file__).parent / "samples"
STUDY = load_study(SAMPLES / "version-1.pcrustudy")


def file(*answers, comment=""):
    given = []
    for trial, answer in enumerate(answers, 1):
        rating, edits, said = (*answer.split(" ", 2), "", "")[:3]
        given.append({"trial": trial, "ratings": [int(rating), 4], "comment": said})
        given[-1] |= {"edits": list(edits)} if edits else {}
    header = {"format": "study-ratings", "version": 1, "study": STUDY.id, "rater": 2}
    path = Path(f"{len(list(Path().glob('*.json')))}.json")
    path.write_text(json.dumps(header | {"answers": given, "comment": comment}))
    return path


def take(*calls, replace=False):
    """The ratings and comments after some imports, and the last import's status for each file."""
    study = STUDY
    for call in calls:
        study, receipts = import_results(study, call, replace=replace)
    said = [f"{each.ratings[0]}{each.comment}" for each in study.rater(2).answers]
    return said, {each.path: each.status for each in receipts}


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        ([["1 a"], ["2 ab", "3 b"], ["1 abc", "3 b"]], ["1", "3"]),
        ([["1 a odd"], ["1 ab"]], ["1"]),
        ([["1 a", "2 a"], ["5 ab", "2 a"], ["1 a", "6 ac"]], ["5", "6"]),
        ([["1"], ["1  odd", "2"], ["1  odd one", "2"]], ["1odd one", "2"]),
    ],
)
def test_the_latest_answers_count_however_the_files_come(files, wanted, replace):
    for order in permutations([file(*answers) for answers in files]):
        said, statuses = take(order, replace=replace)
        assert said == wanted and "conflicting" not in statuses.values()
        assert take(*([each] for each in order), replace=replace)[0] == wanted


def test_an_older_file_is_repeated():
    old, new = file("1 a", "2 a"), file("3 ab", "2 a")
    assert take([old, new])[1] == take([new, old])[1] == {old: "repeated", new: "complete"}
    assert take([new], [old], replace=True) == (["3", "2"], {old: "repeated"})


@pytest.mark.parametrize("edits", ["ab", "  "])
def test_two_sittings_conflict(edits):
    one, other = file(f"1 {edits[0]}", f"2 {edits[0]}"), file(f"1 {edits[1]}", f"3 {edits[1]}")
    assert take([one], [other]) == (["1", "2"], {other: "conflicting"})
    assert take([one], [other], replace=True) == (["1", "3"], {other: "complete"})
    for order in [one, other], [other, one]:
        assert take(order) == ([], {one: "conflicting", other: "conflicting"})
        assert take([other], order, replace=True)[0] == ["1", "3"]


def test_of_conflicting_files_the_fuller_is_taken():
    short, full = file("1"), file("2", "3")
    for order in [short, full], [full, short]:
        wanted = ["2", "3"], {short: "conflicting", full: "complete"}
        assert take(order) == take([short], order, replace=True) == wanted


def test_replacing_a_disputed_answer_keeps_a_newer_one():
    held, other = file("5 ab", "6 ab"), file("1 a", "7 ac")
    assert take([held], [other]) == (["5", "6"], {other: "conflicting"})
    assert take([held], [other], replace=True) == (["5", "7"], {other: "complete"})


def test_a_saved_study_still_knows_which_is_later():
    path = Path(shutil.copy(SAMPLES / "version-1.pcrustudy", "s.pcrustudy"))
    import_into(path, [SAMPLES / "version-1-edited-ratings.json"])
    assert load_study(path) == load_study(SAMPLES / "version-1-edited.pcrustudy")
    study, [receipt] = import_into(path, [SAMPLES / "version-1-ratings.json"], replace=True)
    assert receipt.status == "repeated"
    assert [answer.ratings for answer in study.rater(1).answers] == [(1, 2), (5, 6)]


def test_rating_here_goes_on_after_a_file_has_come_in():
    path = Path(shutil.copy(SAMPLES / "version-1.pcrustudy", "s.pcrustudy"))
    rating_session = RatingSession(path, 2)
    for _ in STUDY.practice:
        rating_session.answer([4, 4], "")
    import_into(path, [file("1 a")])
    with pytest.raises(InputError, match="Text 1 has been rated in an imported file"):
        rating_session.answer([7, 7], "")
    rating_session.answer([2, 2], "")
    assert [each.ratings for each in load_study(path).rater(2).answers] == [(1, 4), (2, 2)]
