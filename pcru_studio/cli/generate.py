"""`pcru generate`"""

import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from pcru_studio.engine.corpus import output_file, writing
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping, require_inputs
from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.modes import ALL_MODES, MODES
from pcru_studio.engine.records.readers import reads_cells
from pcru_studio.engine.systems.model_file import load_model
from pcru_studio.engine.systems.registry import System, default_mode
from pcru_studio.engine.systems.written_markup import written_markup
from pcru_studio.engine.wording import counted
from . import console, options
from .output_paths import check_output
from .sources import (
    CorpusSource,
    corpus_entry,
    model_path,
    open_corpus,
    stream_corpus,
    warn_of_fields,
)


@dataclass
class _Result:
    outputs: dict[str, str]  # by mode; empty where that mode failed
    errors: dict[str, str] = field(default_factory=dict)


def generate(
    context: Context,
    model: Annotated[
        str,
        Argument(metavar="MODEL", help="A .pcrumodel file, a project, or an untrained grammar."),
    ],
    input: options.Input = None,
    form: options.Form = None,
    corpus: Annotated[
        str | None, Option(metavar="FILE", help="Generate a text for each row of a corpus.")
    ] = None,
    mode: Annotated[
        str | None,
        options.one_of(
            (*ALL_MODES, "all"), "all prints a table.  [default: the model's own, or else greedy]"
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="For roulette and random.")] = 0,
    distinct: Annotated[
        bool, Option("--distinct", help="One text for each different input of the corpus.")
    ] = False,
    output: Annotated[
        Path | None,
        options.output(
            "FILE",
            "Save the texts beside the corpus's columns, as .csv, .tsv, .xlsx or .jsonl, "
            "or by themselves, as .txt, .md or .html.",
        ),
    ] = None,
    failed: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save the rows that fail as a corpus, each with its reason."),
    ] = None,
    as_json: options.Json = False,
    where: options.Where = None,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Generate a text for an input, or for each row of a corpus.

    A row that fails gives an empty line, and the exit status is then 1.
    """
    if [input, form, corpus].count(None) != 2:
        context.fail("Give exactly one of --input, --form and --corpus.")
    if where and corpus is None:
        context.fail("--where chooses rows, so it needs --corpus.")
    if output and failed and output.resolve() == failed.resolve():
        context.fail("--output and --failed need a file each.")
    generator = load_model(model_path(model))
    mode = mode or default_mode(generator)
    rows: Iterable[tuple[CorpusSource | None, Row]] = [(None, Row(input=input or form or ""))]
    if corpus is not None:
        grammar = generator.grammar
        parts = (
            [open_corpus(corpus, mapping, where, grammar)]
            if where
            else stream_corpus(corpus, mapping, grammar)
        )
        rows = _rows(grammar, parts, distinct)
    if failed:
        check_output(failed, writing.SUFFIXES)
    if output:
        check_output(output, output_file.SUFFIXES)

    entries, failures, made, lost = [], [], 0, 0
    modes: Sequence[str] = MODES if mode == "all" else (mode,)
    saving = _saving(output, generator, modes, corpus, mapping) if output else nullcontext()
    # Texts that scroll by are progress enough, and a counter would be drawn over them.
    counter = console.progress(
        "Texts generated", as_json or bool(output) or not sys.stdout.isatty()
    )
    with saving as file, counter as progress:
        for done, (source, row) in enumerate(rows):
            progress(done, 0)
            result = _generate(generator, row, modes, seed, source is None, form is not None)
            reason = next(iter(result.errors.values()), "")
            made, lost = made + len(modes) - len(result.errors), lost + bool(reason)
            if reason and failed:
                read = as_read(row, generator.grammar.input)
                failures.append(replace(read, columns={**read.columns, "problem": reason}))
            problems = _problems(result)
            place = f"{source.path}: line {row.line}: " if source else ""
            console.note(*(place + problem for problem in problems))
            if file:
                file.add(row, result.outputs, "\n".join(problems))
            if as_json:
                entries.append(_data(row, result, source))
            elif mode == "all" and not file:
                _say_table(row, result, source, first=not done)
            elif not file:
                console.say(result.outputs[mode])
    if as_json:
        console.say_json({"rows": entries})
    if output:
        ending = f"; {counted(lost, 'row')} failed" if lost else ""
        console.note(f"saved {counted(made, 'text')} in {output}{ending}")
    if failed:
        writing.save_rows(failed, failures)
        console.note(f"saved {counted(len(failures), 'failed row')} in {failed}")
    if lost:
        raise Exit(1)


def _saving(
    path: Path, model: System, modes: Sequence[str], corpus: str | None, mapping: ColumnMapping
) -> AbstractContextManager[output_file.TextsFile]:
    markup = written_markup(model)
    if corpus is None:
        return output_file.saving_texts(path, modes, markup)
    entry = corpus_entry(corpus, mapping)
    return output_file.saving_texts(path, modes, markup, entry.path, entry.mapping)


def _rows(
    grammar: Grammar, parts: Iterable[CorpusSource], distinct: bool
) -> Iterator[tuple[CorpusSource, Row]]:
    seen: set[Hashable] = set()
    for at, source in enumerate(parts):
        rows = source.corpus.rows
        if source.corpus.input_column is None and not reads_cells(grammar.input):
            if grammar.input and source.path.suffix.lower() == ".txt":
                rows = tuple(replace(row, input=row.text, text="") for row in rows)
            elif grammar.input and not at and not any(map(FormReader(grammar).has_input, rows)):
                require_inputs(source.corpus)
            elif not at and not grammar.input:
                console.note(
                    f"{source.path}: with no input column, each text is from the start symbol."
                )
        for row in rows:
            key = distinct and input_key(row, grammar.input)
            if not (key and key in seen):
                seen.add(key)
                yield source, row


def _generate(
    model: System, row: Row, modes: Sequence[str], seed: int, typed: bool, in_rule_syntax: bool
) -> _Result:
    result = _Result(dict.fromkeys(modes, ""))
    try:
        if in_rule_syntax:
            form = FormReader(model.grammar).parse(row.input)
        else:
            form = model.form(row.input if typed else row)
    except PcruError as error:
        return replace(result, errors=dict.fromkeys(modes, str(error)))
    if typed:
        warn_of_fields(model.grammar, form)
    for mode in modes:
        try:
            result.outputs[mode] = model.generate(form, mode, seed)
        except PcruError as error:
            result.errors[mode] = str(error)
    return result


def _problems(result: _Result) -> list[str]:
    """Each different error once, naming its modes unless they all share it."""
    problems = []
    for message in dict.fromkeys(result.errors.values()):
        modes = [mode for mode, error in result.errors.items() if error == message]
        which = f"{', '.join(modes)}: " if len(modes) < len(result.outputs) else ""
        problems.append(which + message)
    return problems


def _data(row: Row, result: _Result, source: CorpusSource | None) -> dict[str, object]:
    entry: dict[str, object] = {"input": row.shown_input, "outputs": result.outputs}
    if source:
        entry["line"] = row.line
    if result.errors:
        entry["errors"] = result.errors
    return entry


def _say_table(row: Row, result: _Result, source: CorpusSource | None, first: bool) -> None:
    table = list(result.outputs.items())
    if source:
        written = [("synthetic" if source.synthetic else "corpus", row.text)] if row.text else []
        table = [("input", row.shown_input), *written, *table]
    if not first:
        console.say("")
    console.say_table(table)
