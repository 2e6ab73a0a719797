import pytest

from pcru_studio.authoring.editing import search
from pcru_studio.authoring.editing.changes import apply_changes
from pcru_studio.authoring.editing.search import Search
from pcru_studio.engine.errors import InputError

TEXT = "Gust gusts a.b\ngust axb"


def replaced(wanted, replacement):
    return apply_changes(TEXT, [wanted.change(found, replacement) for found in wanted.find(TEXT)])


@pytest.mark.parametrize(
    ("wanted", "replacement", "result"),
    [
        (Search(""), "_", TEXT),
        (Search("gust"), "_", "_ _s a.b\n_ axb"),
        (Search("gust", match_case=True), "_", "Gust _s a.b\n_ axb"),
        (Search("gust", whole_words=True), "_", "_ gusts a.b\n_ axb"),
        (Search("a.b"), r"\1", "Gust gusts \\1\ngust axb"),
        (Search("a(.)b$", is_pattern=True), r"<\1>", "Gust gusts <.>\ngust <x>"),
        (Search("gust|a", whole_words=True, is_pattern=True), "_", "_ gusts _.b\n_ axb"),
    ],
)
def test_replacing_all(wanted, replacement, result):
    assert replaced(wanted, replacement) == result


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        ("(", "", "no regular expression"),
        ("a)(b", "", "no regular expression"),  # which the brackets for whole words would hide
        ("(gust)", r"\2", "The replacement is wrong"),
        ("gust", "\\", "The replacement is wrong"),
    ],
)
def test_a_mistake_is_the_users_to_mend(pattern, replacement, message):
    with pytest.raises(InputError, match=message):
        replaced(Search(pattern, whole_words=True, is_pattern=True), replacement)


def test_a_pattern_that_would_never_end_is_given_up(monkeypatch):
    monkeypatch.setattr(search, "TIMEOUT", 0.01)
    with pytest.raises(InputError, match="takes too long"):
        Search("(a|aa)+$", is_pattern=True).find("a" * 200 + "!")
