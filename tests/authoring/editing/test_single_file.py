from pcru_studio.authoring.editing.single_file import as_single_file
from pcru_studio.engine.loading import load_sources

SOURCES = {
    "main": 'version 1\nS -> A B\ninclude "lib/a"\ninclude "lib/b"\nS -> s',
    "lib/a": 'version 1\ninclude "b"\nA -> a',
    "lib/b": "B -> b",
}


def test_each_file_stands_once_where_it_is_first_included():
    assert as_single_file(SOURCES).split("\n") == [
        "version 1",
        "S -> A B",
        '# include "lib/a"',
        "# version 1",
        '# include "b"',
        "B -> b",
        "A -> a",
        '# include "lib/b"',
        "S -> s",
    ]


def test_the_one_file_has_the_same_rules_in_the_same_order():
    apart, together = (
        load_sources(s).require() for s in (SOURCES, {"main": as_single_file(SOURCES)})
    )
    assert [rule.text for rule in together.rules] == [rule.text for rule in apart.rules]


def test_a_table_is_named_from_the_new_files_folder():
    sources = {"main": 'table a = "./a.csv"\ninclude "lib/x"', "lib/x": 'table b = "b.csv"  # c'}
    tables = [line for line in as_single_file(sources).split("\n") if line.startswith("table")]
    assert tables == ['table a = "./a.csv"', 'table b = "lib/b.csv"  # c']
    moved = as_single_file(sources, "../old")
    assert '"../old/a.csv"' in moved and '"../old/lib/b.csv"' in moved
