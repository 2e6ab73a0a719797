"""A folder of data files and bulletins as a corpus."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.writing import save_rows
from pcru_studio.engine.errors import FileError, InputError, LimitError, PcruError
from pcru_studio.engine.progress import Progress, no_progress
from .bulletins import WindStatement, read_bulletin
from .data_files import DataFile, read_data_file
from .statements import recover_vector

MAX_WEATHER_FILES = 50_000


@dataclass(frozen=True)
class WeatherCorpus:
    rows: Sequence[Row]
    problems: Sequence[str]  # one for each file or statement that was left out


def make_corpus(folder: Path, corpus: Path, progress: Progress = no_progress) -> WeatherCorpus:
    """Pair the files below a folder, and save the rows. Any but a `.tab` is a bulletin."""
    if not folder.is_dir():
        raise FileError(f"{folder}: there is no such folder.")
    listed = (p for p in folder.rglob("*") if p.is_file() and not p.name.startswith("."))
    paths = sorted(islice(listed, MAX_WEATHER_FILES + 1), key=lambda p: (not _is_data(p), p))
    if len(paths) > MAX_WEATHER_FILES:
        raise LimitError(f"{folder}: it is over the limit of {MAX_WEATHER_FILES:,} files.")
    by_day: defaultdict[object, list[tuple[Path, DataFile]]] = defaultdict(list)
    rows, problems = [], []
    for done, path in enumerate(paths):
        progress(done, len(paths))
        statements: list[WindStatement] = []
        try:
            if _is_data(path):
                data = read_data_file(path)
                for day in {reading.time.date() for reading in data.readings}:
                    by_day[day].append((path, data))
            else:
                statements = read_bulletin(path)
        except PcruError as error:
            problems.append(str(error))
        for each in statements:
            try:
                source, data = _data_for(path, statements[0], by_day[each.start.date()])
                rows.append(statement_row(each, data, bulletin=path.name, data_file=source.name))
            except InputError as error:
                problems.append(f"{path}: the forecast from {each.start:%Y-%m-%d %H:%M}: {error}")
    if not rows:
        cause = problems[0] if problems else "It needs .tab files, and bulletins for their dates."
        raise FileError(f"{folder}: no bulletin could be paired with a data file. {cause}")
    save_rows(corpus, rows)
    return WeatherCorpus(rows, problems)


def statement_row(statement: WindStatement, data: DataFile, **columns: str) -> Row:
    if not (readings := data.between(statement.start, statement.end)):
        raise InputError("The data file has nothing for its period.")
    cells = {"site": data.site, "start": f"{statement.start:%Y-%m-%d %H:%M}", **columns}
    return Row(statement.text, recover_vector(statement.text, readings), cells)


def _is_data(path: Path) -> bool:
    return path.suffix.lower() == ".tab"


def _data_for(
    bulletin: Path, first: WindStatement, files: Sequence[tuple[Path, DataFile]]
) -> tuple[Path, DataFile]:
    """The data file with the bulletin's name, or else the one that starts nearest to it."""
    if not files:
        raise InputError("No data file has its date.")

    def distance(file: tuple[Path, DataFile]) -> tuple[object, ...]:
        path, data = file
        other_name = path.stem.casefold() != bulletin.stem.casefold()
        return other_name, path.parent != bulletin.parent, abs(data.readings[0].time - first.start)

    best, *others = sorted(files, key=distance)
    if others and distance(others[0]) == distance(best) and others[0][1] != best[1]:
        raise InputError(
            f"Both {best[0].name} and {others[0][0].name} fit it. Give one the bulletin's name."
        )
    return best
