import shutil
from pathlib import Path

import pytest

from pcru_studio.engine import bundled
from pcru_studio.engine.corpus.files import ColumnMapping
from pcru_studio.engine.errors import FileError
from pcru_studio.project.project_file import (
    CorpusEntry,
    ModelEntry,
    Project,
    load_project,
    save_project,
)

SAMPLE = Path(__file__).parent / "samples/version-1.pcruproj"
START = 'version = 1\ngrammar = "g.pcru"\n'


def project_in(folder):
    corpus = folder.parent / "data/Böen 2024.xlsx"
    model = folder / "terse.pcrumodel"
    return Project(
        folder / "rules/wind.pcru",
        (
            CorpusEntry(corpus, ColumnMapping("vector", "", "cp1250", "Spring")),
            CorpusEntry(bundled.folder("corpora") / "sample.tsv", synthetic=True),
        ),
        (ModelEntry('Terse "A"', corpus, ("style=terse",), raw=True, order=3, path=model),),
    )


def test_version_1_opens_wherever_it_is_moved(tmp_path):
    assert load_project(shutil.copy(SAMPLE, tmp_path)) == project_in(tmp_path)


def test_the_same_content_gives_the_same_bytes(tmp_path):
    save_project(project_in(tmp_path), path := tmp_path / "a.pcruproj")
    assert path.read_bytes() == SAMPLE.read_text(encoding="utf-8").encode()


def test_saving_elsewhere_still_leads_to_the_same_files(tmp_path):
    (tmp_path / "deeper").mkdir()
    save_project(project_in(tmp_path), path := tmp_path / "deeper/a.pcruproj")
    assert 'grammar = "../rules/wind.pcru"' in path.read_text(encoding="utf-8")
    assert load_project(path) == project_in(tmp_path)


def test_a_typed_project_has_defaults_and_keeps_other_sections(tmp_path):
    path = tmp_path / "a.pcruproj"
    path.write_text(
        "version = 1\ngrammar = 'a\\b.pcru'\nz = 1\n[[model]]\nname = 'm'\n[[later]]\nx = 'y'\n"
    )
    expected = Project(
        tmp_path / "a/b.pcru", (), (ModelEntry("m"),), {"z": 1, "later": [{"x": "y"}]}
    )
    assert load_project(path) == expected
    save_project(expected, path)
    assert load_project(path) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("version = 2\ngrammar = 7", "format version 2.*up to version 1"),
        ("", "has no version"),
        ("version = 0", "no format version 0"),
        ("version = true", "version must be a whole number"),
        ("version = 1", "has no grammar"),
        (START + "[[corpus", "damaged"),
        (START + "corpus = 'a.csv'", r"headed \[\[corpus\]\]"),
        (START + "[[corpus]]\nsynthetic = true", "corpus 1 has no path"),
        (START + "[[corpus]]\npath = 'a'\nsynthetic = 'no'", "true or false"),
        (START + "[[corpus]]\npath = 'a'\ntext-column = 'b'", "unknown key 'text-column'"),
        (START + "[[model]]\nname = 'm'\nwhere = ['a']", "where must be a list like"),
        (START + "[[model]]\nname = 'm'\norder = 0", "order must be 1 or more"),
        (START + "[[model]]\nname = 'm'\n" * 2, "name of its own"),
    ],
)
def test_faults_name_their_cause(tmp_path, content, message):
    (path := tmp_path / "a.pcruproj").write_text(content)
    with pytest.raises(FileError, match=message):
        load_project(path)
