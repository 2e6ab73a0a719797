"""The corpus as sentences, each a frame of connectives with a slot for every field that it says."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.progress import Progress
from .alignment import FieldSpan
from .analysis import CorpusAnalysis, RecordKind, RecordText
from .cutting import sentence_ends
from .examples import STOPS, DraftingWord, FieldValues, join_words
from .fields import DraftField
from .phrases import VALUE, FieldPhrase, Mention, Phrasebook, ValueWords


class Slot(NamedTuple):
    field: str


Frame = tuple[str | Slot, ...]
"""The keys of connectives, and slots."""


class FramedSentence(NamedTuple):
    kind: RecordKind
    opens: bool  # whether it is its record's first
    frame: Frame
    mentions: tuple[Mention, ...]  # one for each slot
    words: tuple[DraftingWord, ...]  # one for each connective
    values: FieldValues
    pending: frozenset[str]  # the fields that this and later sentences say
    text: str

    def items(self) -> list[DraftingWord | Slot]:
        """The frame, with each connective's word in place of its key."""
        words = iter(self.words)
        return [item if isinstance(item, Slot) else next(words) for item in self.frame]


@dataclass(frozen=True)
class FramedCorpus:
    """The corpus as sentences and phrases: all that a grammar is made from."""

    fields: Mapping[str, DraftField]
    sentences: list[FramedSentence]
    phrasebook: Phrasebook
    topic: str | None  # the field that every text names first, and may name again
    stop: DraftingWord | None  # what ends a sentence, if the texts use anything
    final_stop: DraftingWord | None  # what ends a text of many records, which is then in no frame


def read_sentences(
    analysis: CorpusAnalysis,
    segments: list[RecordText],
    fields: Mapping[str, DraftField],
    progress: Progress,
) -> FramedCorpus:
    reader = _Reader(analysis, segments, fields)
    found = []
    for done, segment in enumerate(segments):
        progress(done, len(segments))
        found.append(list(reader.sentences(segment)))
    values = ValueWords(fields, "a_an" in analysis.examples.output)
    mentions = (mention for each in found for sentence in each for mention in sentence.mentions)
    phrasebook = Phrasebook(mentions, fields, values)
    topic = _topic(found, fields)
    reusable = _reusable(found, fields, topic, analysis.ownership.indicative, values)
    kept = [s for s in reusable if all(phrasebook.allows(m.phrase, m.value) for m in s.mentions)]
    return FramedCorpus(fields, kept, phrasebook, topic, reader.stop, reader.final_stop)


def slots(frame: Frame) -> list[str]:
    return [item.field for item in frame if isinstance(item, Slot)]


class _Reader:
    def __init__(
        self, analysis: CorpusAnalysis, segments: list[RecordText], fields: Mapping[str, DraftField]
    ) -> None:
        self._fields = fields
        self._cased = "sentence_case" in analysis.examples.output
        inner: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for segment in segments:
            words, printed = segment.row.words, _printed(segment.spans)
            for at in range(segment.start or 1, segment.end):
                free = at not in printed and words[at - 1].key not in STOPS
                inner[words[at].key][words[at].text] += free
        self._capitalised = {
            key
            for key, seen in inner.items()
            if seen.total() and max(seen, key=seen.__getitem__)[0].isupper()
        }
        opening = Counter(
            word.text
            for row in analysis.examples.rows
            for before, word in pairwise(row.words)
            if before.key in STOPS and word.text.istitle() and word.key not in self._capitalised
        )
        self._openers = {text for text, n in opening.items() if n > inner[text.casefold()][text]}
        last = [s for s in segments if s.end == len(s.row.words)]
        others = [s for s in segments if s.end < len(s.row.words)]
        stop = _usual_stop(last)
        self.final_stop = stop if others and not _usual_stop(others) else None
        self.stop = None if self.final_stop else stop
        self._articles = {name: _articles(field) for name, field in fields.items()}

    def sentences(self, segment: RecordText) -> Iterator[FramedSentence]:
        words, end = segment.row.words, segment.end
        spans = [span for span in segment.spans if self._fields[span.field].use != "ignored"]
        if self.final_stop and end == len(words) and words[end - 1].key == self.final_stop.key:
            end -= 1
        ends = sorted({*sentence_ends(words, spans), *self._run_ons(words, spans)})
        # A sentence that says no field stays with its neighbour.
        cuts = [segment.start]
        for span, following in pairwise(spans):
            cuts += [at for at in ends if span.end <= at <= following.start][-1:]
        firsts = {0, *ends} - _printed(spans)
        words = [self._plain(word) if at in firsts else word for at, word in enumerate(words)]
        for start, stop in pairwise([*cuts, end]):
            own = [span for span in spans if start <= span.start < stop]
            pending = frozenset(span.field for span in spans if span.start >= start)
            yield self._sentence(segment, words, range(start, stop), own, pending)

    def _run_ons(self, words: Sequence[DraftingWord], spans: Sequence[FieldSpan]) -> Iterator[int]:
        """Where a writer left out a full stop, as in "serves tea It is cheap"."""
        for span, following in pairwise(spans):
            if span.end + 1 < following.start and words[span.end].text in self._openers:
                yield span.end

    def _sentence(
        self,
        segment: RecordText,
        words: Sequence[DraftingWord],
        places: range,
        spans: Sequence[FieldSpan],
        pending: frozenset[str],
    ) -> FramedSentence:
        frame: list[str | Slot] = []
        connectives: list[DraftingWord] = []
        mentions, at = [], places.start
        for span in spans:
            lead, own = list(words[at : span.start]), list(words[span.start : span.end])
            if span.copy:
                first, last = (place - span.start for place in span.copy)
                text = join_words(own[first:last])
                own[first:last] = [DraftingWord(VALUE, text, own[first].glued)]
                # "The {Name}" would give "The The Mill".
                before, place = (own, first - 1) if first else (lead, -1)
                if before and before[place].key in self._articles[span.field]:
                    del before[place]
            frame += [*(word.key for word in lead), Slot(span.field)]
            connectives += lead
            phrase = FieldPhrase(span.field, tuple(word.key for word in own))
            mentions.append(Mention(phrase, segment.values[span.field], tuple(own)))
            at = span.end
        rest = list(words[at : places.stop])
        ending = words[places.stop - 2 : places.stop][-2:] or words[:1]
        if self.stop and not any(word.key in STOPS for word in ending):
            rest.append(self.stop)
        frame += (word.key for word in rest)
        spelled = segment.row.words[places.start : places.stop]
        return FramedSentence(
            segment.kind,
            places.start == segment.start,
            tuple(frame),
            tuple(mentions),
            (*connectives, *rest),
            segment.values,
            pending,
            join_words(spelled),
        )

    def _plain(self, word: DraftingWord) -> DraftingWord:
        """A word without the capital that it has only for starting a sentence."""
        rest = word.text[1:]
        if self._cased and word.key not in self._capitalised and rest == rest.lower():
            return word._replace(text=word.text.lower())
        return word


def _printed(spans: Sequence[FieldSpan]) -> set[int]:
    return {at for span in spans if span.copy for at in range(*span.copy)}


def _usual_stop(segments: Sequence[RecordText]) -> DraftingWord | None:
    lasts = (segment.row.words[segment.end - 1] for segment in segments)
    stops = Counter(word._replace(glued=True) for word in lasts if word.key in STOPS)
    return stops.most_common(1)[0][0] if 2 * stops.total() > len(segments) else None


def _articles(field: DraftField) -> set[str]:
    """The words that start many of a field's values."""
    values = [keys for value in field.values if len(keys := match_keys(value)) > 1]
    firsts = Counter(keys[0] for keys in values if keys[0].isalpha())
    return {key for key, count in firsts.items() if count > max(1, 0.1 * len(field.values))}


def _topic(
    records: Sequence[Sequence[FramedSentence]], fields: Mapping[str, DraftField]
) -> str | None:
    scores = {}
    for name, field in fields.items():
        if field.copied and field.always_said and not field.numeric:
            firsts = [slots(sentences[0].frame) for sentences in records]
            if sum(name in said for said in firsts) > 0.75 * len(records):
                scores[name] = sum(said[:1] == [name] for said in firsts)
    return max(scores, key=scores.__getitem__, default=None)


def _reusable(
    records: Sequence[Sequence[FramedSentence]],
    fields: Mapping[str, DraftField],
    topic: str | None,
    indicative: frozenset[str],
    values: ValueWords,
) -> Iterator[FramedSentence]:
    """The sentences that say each field once, and whose connectives say nothing of any data."""
    whole, everywhere = set(), Counter[str]()
    for sentences in records:
        keys = {word.key for sentence in sentences for word in sentence.words}
        everywhere.update(keys)
        if _is_whole(sentences[0], fields):
            whole |= keys
    for sentences in records:
        earlier: set[str] = set()
        for sentence in sentences:
            said = slots(sentence.frame)
            keys_here = tuple(item if isinstance(item, str) else VALUE for item in sentence.frame)
            held = (key for value in values.within(keys_here) for key in value)
            fixed = all(2 * everywhere[key] > len(records) for key in held)
            once = len(set(said)) == len(said) and not earlier.intersection(said)
            named = topic is None or not sentence.opens or topic in said
            earlier.update(set(said) - {topic})
            adds = sentence.opens or set(said) != {topic}
            neutral = (
                word.key in whole
                and word.key not in indicative
                and (everywhere[word.key] > 1 or not _is_particular(word))
                for word in sentence.words
            )
            if fixed and once and named and adds and all(neutral):
                yield sentence


def _is_whole(first: FramedSentence, fields: Mapping[str, DraftField]) -> bool:
    """Whether a text has every field that it needs. If not, a connective may be saying one."""
    unsaid = first.values.keys() - first.pending
    return not any(fields[name].needs_saying(first.values[name]) for name in unsaid)


def _is_particular(word: DraftingWord) -> bool:
    """Whether a word is a name or a number, and so about its own row."""
    return word.text[0].isdigit() or (word.text[0].isupper() and not word.text.isupper())
