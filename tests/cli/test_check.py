def test_a_sound_grammar_prints_nothing(pcru):
    result = pcru("check", "sky.pcru")
    assert (result.status, result.out, result.err) == (0, "", "7 rules, 0 errors, 0 warnings\n")
    assert pcru("check", "gusts", "--json").json == {"diagnostics": []}


def test_every_error_has_its_place(pcru, write):
    write("bad.pcru", 'S -> "🌧" Absent\nS -> a\nS -> Missing\n')
    result, in_json = pcru("check", "bad.pcru"), pcru("check", "bad.pcru", "--json")
    assert (result.status, in_json.status) == (1, 1)
    found = in_json.json["diagnostics"]
    assert [(d["severity"], d["file"], d["line"], d["column"]) for d in found] == [
        ("error", "bad.pcru", 1, 10),
        ("error", "bad.pcru", 3, 6),
    ]
    assert result.lines == [
        "{file}:{line}:{column}: {severity}: {message}".format_map(each) for each in found
    ]


def test_other_commands_give_the_errors_as_messages(pcru, write):
    result = pcru("expand", write("bad.pcru", "S -> Absent"))
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith("bad.pcru:1:6: error: ")
