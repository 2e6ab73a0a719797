"""All that a corpus shows about its fields and its sentences, before any rule is chosen."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.records.fields import column_key, field_key, names_by_key
from .choices import DEFAULTS, Choices, DraftError, FieldUse
from .contrast import Contrast
from .copies import find_copies
from .data_fields import DataField, data_fields
from .examples import Examples, read_examples
from .field_uses import Usage, field_uses
from .fit import SlotFit
from .kinds import Kind, find_kinds
from .markers import Markers
from .passage_table import PassageTable
from .passages import Passage, Passages, cut_passages
from .purity import Purity
from .searching import folded, occurrences
from .sentences import SentenceReader, sentence_spans
from .style import TextStyle, style_of, with_list_commas
from .ties import Ties
from .words import Slot, plain_words, texts_as_words

_RELATED = 0.3  # the share of texts that must say something of their data


@dataclass(frozen=True)
class CorpusAnalysis:
    examples: Examples
    choices: Choices  # with fields as the data spells them
    style: TextStyle
    passages: Passages
    table: PassageTable
    act: str  # the field that names a record's kind, if any
    kinds: list[Kind]
    ties: Ties
    markers: Markers
    reader: SentenceReader
    purity: Purity
    contrast: Contrast
    uses: Mapping[str, Usage]
    fit: SlotFit

    @property
    def fields(self) -> Mapping[str, DataField]:
        return self.table.fields

    @property
    def required(self) -> list[str]:
        return [name for name, usage in self.uses.items() if usage.use == "required"]


def analyse(
    corpus: Corpus, choices: Choices = DEFAULTS, progress: Progress = no_progress
) -> CorpusAnalysis:
    stages = Stages(progress, 4)
    examples = read_examples(corpus, choices.reader, choices.seed, stages.next())
    style = style_of([row.text for row in examples.rows])
    fields = data_fields(examples, style.language)
    style = with_list_commas(style, examples, fields)
    choices = resolved(choices, fields, style)
    act = examples.reader.act_field if examples.reader.act_field in fields else ""
    printable = {name: field for name, field in fields.items() if name != act}
    copies = find_copies(examples, printable, style, stages.next())
    passages = cut_passages(examples, texts_as_words(examples, copies, fields, style), copies)
    if len(passages.all) < _RELATED * len(examples.rows):
        raise _unrelated(corpus)
    table = PassageTable([_with_repeats_marked(each, fields) for each in passages.all], fields)
    report = stages.next()
    kinds = find_kinds(examples, table, act)
    counts = Counter(p.words[a:b] for p in table.passages for a, b in sentence_spans(p.words))
    repeats = [words for words, count in counts.items() if count >= table.least]
    sayable = _sayable(table, printable)
    ties = Ties(table, kinds, sayable, repeats, choices.owners)
    report(1, 1)
    markers = Markers(table, ties, kinds)
    reader, contrast = SentenceReader(table, ties, markers, sayable), Contrast(table, kinds)
    with_data = [at for at, p in enumerate(table.passages) if printable.keys() & p.record.keys()]
    said = sum(any(each.mentions for each in reader.by_passage[at]) for at in with_data)
    if with_data and said <= _RELATED * len(with_data):
        raise _unrelated(corpus)
    stages.next()(1, 2)
    chosen: dict[str, FieldUse] = {**choices.uses, act: "ignored"}
    uses = field_uses(table, ties, reader, contrast, chosen, has_sentences=bool(passages.stop))
    purity = Purity(table, ties, reader, kinds, style, choices.struck, uses)
    fit = SlotFit(table, ties, uses)
    return CorpusAnalysis(
        examples,
        choices,
        style,
        passages,
        table,
        act,
        kinds,
        ties,
        markers,
        reader,
        purity,
        contrast,
        uses,
        fit,
    )


def resolved(choices: Choices, fields: Collection[str], style: TextStyle) -> Choices:
    """With each field named as the data spells it."""
    owners = {
        word: name and field_called(name, fields)
        for words, name in choices.owners.items()
        for word in plain_words(words.casefold(), style)
    }
    uses = {field_called(name, fields): use for name, use in choices.uses.items()}
    return replace(choices, uses=uses, owners=owners)


def field_called(name: str, fields: Collection[str]) -> str:
    known = names_by_key(tuple(fields))
    key = column_key(name) if column_key(name) in known else field_key(name)
    if key not in known:
        raise InputError(f"There is no field {name}. There are: {', '.join(fields)}.")
    return known[key]


def _sayable(table: PassageTable, fields: Mapping[str, DataField]) -> list[str]:
    """Without any field that never changes, or that is only a piece of a printed one."""
    pieces: Counter[str] = Counter()
    printed = set()
    for passage in table.passages:
        own = {word.field for word in passage.words if isinstance(word, Slot)}
        printed |= own
        cells = [folded(passage.record[name]) for name in own]
        for name in fields.keys() & passage.record.keys() - own:
            piece = folded(passage.record[name])
            pieces[name] += any(any(occurrences(piece, cell)) for cell in cells)
    return [
        name
        for name, field in fields.items()
        if not field.is_constant and (name in printed or pieces[name] < 0.8 * table.has[name].sum())
    ]


def _with_repeats_marked(passage: Passage, fields: Mapping[str, DataField]) -> Passage:
    """Only the first slot of a field says it."""
    words, said = list(passage.words), set()
    for at, word in enumerate(words):
        if isinstance(word, Slot) and word.says:
            if word.field in said:
                words[at] = Slot.of(word.value_format, word.case, fields, again=True)
            said.add(word.field)
    return passage._replace(words=tuple(words))


def _unrelated(corpus: Corpus) -> DraftError:
    return DraftError(
        f"{corpus.name}: the texts seem to have nothing to do with their data. No field's "
        "values or words turn up in its own row's text more often than in the others. Check "
        "that the right columns are chosen, and that each text stands in the row of its data."
    )
