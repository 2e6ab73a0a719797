"""`pcru generate`"""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option

from pcru_studio.engine.corpus import output_file, writing
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.stream import STREAM_FORMATS
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.model.modes import ALL_MODES, MODES
from pcru_studio.engine.model.variants import MOST_VARIANTS
from pcru_studio.engine.systems.model_file import load_model
from pcru_studio.engine.systems.registry import System, default_mode, no_variants
from pcru_studio.engine.systems.written_markup import written_markup
from pcru_studio.engine.wording import counted
from . import console, options
from .asked_texts import AskedTexts, InModes, RowTexts, Variants
from .input_rows import InputRow, distinct_rows, file_rows, piped_rows
from .output_paths import check_output
from .sources import corpus_entry, model_path, warn_of_fields

_PIPE = "-"


def generate(
    context: Context,
    model: options.ModelName,
    input: options.Input = None,
    form: options.Form = None,
    corpus: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Generate a text for each row of a corpus. With -, the rows come on standard "
            "input, and each text is printed as soon as its row has arrived.",
        ),
    ] = None,
    corpus_format: Annotated[
        str | None,
        options.one_of(STREAM_FORMATS, "For --corpus -.  [default: as its first line shows]"),
    ] = None,
    mode: Annotated[
        str | None,
        options.one_of(
            (*ALL_MODES, "all"), "all prints a table.  [default: the model's own, or else greedy]"
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="For roulette and random.")] = 0,
    variants: Annotated[
        int | None,
        Option(
            min=1,
            max=MOST_VARIANTS,
            metavar="N",
            help="N different texts for each input, likeliest first, whatever the mode and seed.",
        ),
    ] = None,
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
    if corpus_format and corpus != _PIPE:
        context.fail("--corpus-format is for --corpus -. A file's format goes by its suffix.")
    if variants and mode == "all":
        context.fail("--variants does not go with --mode all.")
    generator = load_model(model_path(model))
    if variants and not generator.rule_model:
        raise no_variants(generator)
    grammar = generator.grammar
    rows: Iterable[InputRow] = [InputRow(Row(input=input or form or ""))]
    if corpus == _PIPE:
        rows = piped_rows(mapping, where, grammar, corpus_format)
    elif corpus is not None:
        rows = file_rows(corpus, mapping, where, grammar)
    if distinct:
        rows = distinct_rows(rows, grammar)
    if failed:
        check_output(failed, writing.SUFFIXES)
    if output:
        check_output(output, output_file.SUFFIXES)

    entries, failures, made, lost = [], [], 0, 0
    modes = MODES if mode == "all" else (mode or default_mode(generator),)
    asked = Variants(variants) if variants else InModes(modes, seed)
    saving = _saving(output, generator, asked, corpus, mapping) if output else nullcontext()
    # Texts that scroll by are progress enough, and a counter would be drawn over them.
    counter = console.progress(
        "Texts generated", as_json or bool(output) or not sys.stdout.isatty()
    )
    with saving as file, counter as progress:
        for done, each in enumerate(rows):
            progress(done, 0)
            result = _generate(generator, each, asked, in_rule_syntax=form is not None)
            row, problems = each.row, result.problems
            made, lost = made + len(result.texts), lost + bool(problems)
            if problems and failed:
                read, reason = as_read(row, grammar.input), next(iter(result.errors.values()))
                failures.append(replace(read, columns={**read.columns, "problem": reason}))
            place = f"{each.path}: line {row.line}: " if each.path and not each.unread else ""
            console.note(*(place + problem for problem in problems))
            if file:
                asked.save(file, row, result)
            if as_json:
                line = {"line": row.line} if each.path else {}
                entries.append({"input": row.shown_input, **asked.data(result), **line})
            elif not file:
                asked.say(each, result, first=not done)
                if corpus == _PIPE:
                    sys.stdout.flush()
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
    path: Path, model: System, asked: AskedTexts, corpus: str | None, mapping: ColumnMapping
) -> AbstractContextManager[output_file.TextsFile]:
    columns, markup = asked.columns(path), written_markup(model)
    if corpus is None or corpus == _PIPE:
        return output_file.saving_texts(path, columns, markup)
    entry = corpus_entry(corpus, mapping)
    return output_file.saving_texts(path, columns, markup, entry.path, entry.mapping)


def _generate(
    model: System, given: InputRow, asked: AskedTexts, *, in_rule_syntax: bool
) -> RowTexts:
    if given.unread:
        return asked.failed(given.unread)
    try:
        if in_rule_syntax:
            form = FormReader(model.grammar).parse(given.row.input)
        else:
            form = model.form(given.row if given.path else given.row.input)
    except PcruError as error:
        return asked.failed(str(error))
    if not given.path:
        warn_of_fields(model.grammar, form)
    return asked.make(model, form)
