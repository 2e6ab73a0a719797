import pytest

from pcru_studio.engine.corpus.tokens import match_keys, tokenise


@pytest.mark.parametrize(
    "spaced",
    ["16|-|20", "S|'|LY", "2.5", "60,123", "m1a1", "at |-3", "北|风|5|级", "1|,|23", "5|.",
     "(|-2.5|)", "2.5mm", "नमस्ते", "👩‍🔬|!", "take_v_rel|(|h1|)", "5|-|-3"],
)  # fmt: skip
def test_tokens(spaced):
    text = spaced.replace("|", "")
    tokens = tokenise(text)
    assert [token.text for token in tokens] == [part.strip() for part in spaced.split("|")]
    assert all(text[token.start : token.end] == token.text for token in tokens)


@pytest.mark.parametrize(
    ("one", "other"),
    [("04", "4"), ("2.50", "2.5"), ("1,000", "1000"), ("Straße", "STRASSE"), ("é", "e\u0301"),
     ("4–8", "4 - 8"), ("ａ１", "a1"), ("a\u00a0b\u200b", "a b")],
)  # fmt: skip
def test_matching_ignores_case_spacing_and_form(one, other):
    assert match_keys(one) == match_keys(other)


def test_different_words_stay_different():
    assert len({match_keys(text) for text in ("10", "1", "1.01", "-1", "e", "é", "a", "an")}) == 8
