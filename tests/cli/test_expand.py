from pcru_studio.cli import expand


def test_input_goes_through_the_reader_and_form_does_not(pcru):
    for option in ["--input", "sky[sun]"], ["--form", "Report(sun)"]:
        assert sorted(pcru("expand", "sky.pcru", *option).lines) == [
            "expect sun",
            "it brings sun",
            "sun",
        ]
    assert pcru("expand", "sky.pcru", "--input", "sky[rain]", "--count").out == "6\n"
    assert pcru("expand", "sky.pcru", "--count", "--json").json == {"count": 9}


def test_an_endless_language_is_cut_with_a_note(pcru, write, monkeypatch):
    monkeypatch.setattr(expand, "LIST_FIRST", 3)
    write("g.pcru", "S -> a S | a")
    assert pcru("expand", "g.pcru", "--input", "S", "--count").out == "infinite\n"
    result = pcru("expand", "g.pcru")
    assert (result.status, result.lines) == (0, ["a", "a a", "a a a"])
    assert "infinitely many" in result.err
    result = pcru("expand", "g.pcru", "--limit", "2", "--json")
    assert (result.json, result.err) == ({"realisations": ["a", "a a"]}, "")


def test_a_large_language_is_listed_whole_or_cut(pcru, write):
    write("g.pcru", "W -> a | b | c | d | e | f | g | h | i | j")
    result = pcru("expand", "g.pcru", "--form", "W W W W")
    assert (len(set(result.lines)), result.err) == (10_000, "")
    result = pcru("expand", "g.pcru", "--form", "W W W W W W")
    assert len(result.lines) == 1000
    assert "1,000,000 derivations" in result.err


def test_a_huge_count_is_exact_or_refused_by_its_limit(pcru, write, monkeypatch):
    monkeypatch.setattr(expand, "LIST_FIRST", 1)
    rules = "".join(f"N{i} -> N{i + 1} N{i + 1}\n" for i in range(14))
    write("g.pcru", f"S -> few | N0\n{rules}N14 -> a | b")
    assert pcru("expand", "g.pcru", "--form", "N1", "--count").out == f"{2**2**13}\n"
    result = pcru("expand", "g.pcru", "--count")
    assert (result.status, "over the limit" in result.err) == (1, True)
    assert pcru("expand", "g.pcru").lines == ["few"]


def test_an_input_with_no_text_is_a_fault(pcru):
    result = pcru("expand", "sky.pcru", "--input", "sky[fog]")
    assert (result.status, result.out) == (1, "")
    assert "fog" in result.err
