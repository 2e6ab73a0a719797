import json
import re
from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

import pytest

import pcru_studio
from pcru_studio.engine.bundled import folder
from pcru_studio.project.project_file import load_project
from tests.grammars.claims import check, is_rounded, sentences

NAMES = ("Oak", "Ash", "Yew", "Elm")
WORDS = {"no": 0, "a single": 1, "one": 1, "two": 2, "three": 3, "four": 4}
WORDS |= {"eighteen": 18, "nineteen": 19, "twenty": 20, "twenty-one": 21}
WORDS |= {"thirty-eight": 38, "thirty-nine": 39, "fifty-seven": 57, "seventy-six": 76}
WORDS |= {"twenty-two": 22, "forty": 40, "fifty-eight": 58}
PLACES = {"second": 2, "third": 3, "fourth": 4}
VOTES = r"((?:a single|[\w,-]+) votes?)"
SHARE = r"((?:less than |more than )?[\d.]+%)"
BY = "(?:by|with a majority of)"
WON = r"(\w+) (won|held|retained|gained|took) Fen(?: from (\w+))?"


@pytest.fixture(scope="module")
def untrained():
    return pcru_studio.load_model("election")


def seat(votes, **fields):
    parties = [{"name": name, "votes": count} for name, count in zip(NAMES, votes, strict=False)]
    return json.dumps({"seat": "Fen", "parties": parties} | fields)


def number(written):
    return WORDS[written] if written in WORDS else int(written.replace(",", ""))


def is_votes(written, votes):
    count, _, noun = written.rpartition(" ")
    return number(count) == votes and (noun == "vote") == (votes == 1)


def is_share(written, part, whole):
    exact = Fraction(100 * part, whole)
    if " " in written:
        bounds = {"less than 0.1%": exact * 10 < 1, "more than 99.9%": 999 < exact * 10 < 1000}
        return bounds[written]
    hides = written == "0.0%" or (written == "100.0%" and part < whole)
    return is_rounded(written[:-1], exact, 1) and not hides


def claims(votes, holder, electorate):
    counts = sorted(votes.values(), reverse=True)
    total = sum(counts)

    def won(party, verb, loser):
        if verb in ("gained", "took"):
            return party != holder and loser == holder is not None
        return loser is None and holder == (None if verb == "won" else party)

    def led(party, verb, loser, margin, share, cast):
        return (
            won(party, verb, loser)
            and votes[party] == counts[0] > counts[1]
            and is_votes(margin, counts[0] - counts[1])
            and is_share(share, counts[0], total)
            and (cast is None or is_votes(cast, total))
        )

    def tied(names, each):
        leaders = sorted(name for name in votes if votes[name] == counts[0])
        return re.split(", | and ", names) == leaders and is_votes(each, counts[0]) and total > 0

    def placed(party, joint, place, count, share):
        own = votes[party]
        return (
            PLACES[place] == counts.index(own) + 1
            and bool(joint) == (counts.count(own) > 1)
            and is_votes(count, own)
            and is_share(share, own, total)
        )

    return {
        "No parties are listed for Fen": lambda: not votes,
        f"{WON} unopposed": lambda *words: won(*words) and list(votes) == [words[0]],
        r"The seat had been held by (\w+)": lambda party: party == holder,
        "No valid votes were cast in Fen": lambda: total == 0,
        f"{WON} {BY} {VOTES}, securing {SHARE} of the (?:vote|{VOTES} cast)": led,
        f"(.* and .*) tied for first place in Fen with {VOTES} each": tied,
        rf"(\w+) (?:came|finished) (joint )?(\w+) with {VOTES} \({SHARE}\)": placed,
        rf"(\w+) received {VOTES}": lambda party, count: is_votes(count, votes[party]),
        "(.* and .*) each received less than 5% of the vote": (
            lambda names: all(votes[name] * 20 < total for name in re.split(", | and ", names))
        ),
        f"Turnout was {SHARE}": lambda s: total <= electorate and is_share(s, total, electorate),
        r"(?:In all,|The seat was contested by) (\w+) parties(?: stood)?": (
            lambda count: number(count) == len(votes) > 1
        ),
    }


@pytest.mark.parametrize("size", range(5))
def test_every_sentence_is_true_and_no_party_is_left_out(untrained, size):
    dice = Random(size)
    for counts in combinations_with_replacement((0, 1, 19, 700, 90_000), size):
        counts = dice.sample(counts, size)
        votes = dict(zip(NAMES, counts, strict=False))
        holder, electorate = dice.choice((None, *NAMES)), dice.choice((None, 0, 1400, 10**6))
        given = seat(counts, held_by=holder, electorate=electorate)
        texts = {untrained.generate(given, "random", seed=seed) for seed in range(12)}
        for text in texts:
            assert not any(counts) or all(name in text for name in votes), text
            for sentence in sentences(text):
                check(sentence, claims(votes, holder, electorate))


@pytest.mark.parametrize("votes", [(900, None), (900, 20, None), (None, None), (900, -1)])
def test_no_one_wins_until_every_count_is_in(untrained, votes):
    texts = pcru_studio.expand(untrained.grammar, seat(votes)).realisations()
    assert {sentences(text)[0] for text in texts} == {
        "The full result for Fen is not yet available"
    }


def test_the_project_learns_where_words_turn_to_digits(untrained):
    [entry] = load_project(folder("grammars") / "election.pcruproj").models
    rows = pcru_studio.load_corpus(entry.corpus)
    model = pcru_studio.train(untrained.grammar, rows, decision_maker=entry.decision_maker)
    margins = {2: "two", 6: "six", 9: "nine", 10: "10", 13: "13", 64: "64", 1200: "1,200"}
    for margin, written in margins.items():
        text = model.generate(seat((500, 500 + margin), held_by="Oak"))
        assert text.startswith(f"Ash gained Fen from Oak by {written} votes, ")
        assert text.endswith(" In all, two parties stood.")
