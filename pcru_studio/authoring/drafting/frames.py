"""Choosing the few frames that give the most sentences.

A slot may be left out wherever the corpus shows the words on its two sides meeting, so one frame
stands for many.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from pcru_studio.engine.progress import Progress
from .analysis import RecordKind
from .phrases import FieldPhrase
from .sentences import Frame, FramedCorpus, FramedSentence, Slot, slots

_CANDIDATES = 3000
_MOST_OPTIONAL = 6
_RARE_TRIGRAM = 1 / 1500
_EDGE = "  "

_Key = tuple[RecordKind, bool, Frame]


@dataclass(eq=False)
class FramePattern:
    """A frame as a rule will have it."""

    sample: FramedSentence  # a sentence that fills every slot
    optional: frozenset[str]
    sentences: list[FramedSentence] = field(default_factory=list)  # all that the frame can give
    fallback: bool = False

    @property
    def fields(self) -> list[str]:
        return slots(self.sample.frame)


class Frames:
    def __init__(self, framed: FramedCorpus) -> None:
        self._fields, self._topic = framed.fields, framed.topic
        self._groups: defaultdict[_Key, list[FramedSentence]] = defaultdict(list)
        self._trigrams: Counter[object] = Counter()
        for sentence in framed.sentences:
            self._groups[sentence.kind, sentence.opens, sentence.frame].append(sentence)
            phrases = {mention.phrase.field: mention.phrase for mention in sentence.mentions}
            self._trigrams.update((sentence.kind, t) for t in _trigrams(sentence.frame, phrases))
        sizes = Counter(sentence.kind for sentence in framed.sentences)
        self._floors = {kind: size * _RARE_TRIGRAM for kind, size in sizes.items()}

    def ranked(self, most: int, progress: Progress) -> list[FramePattern]:
        """Frames, each adding the most that those before it do not. Every kind gets one early."""
        groups = sorted(self._groups.values(), key=lambda group: -len(group) * _worth(group[0]))
        patterns = []
        for done, group in enumerate(groups[:_CANDIDATES]):
            progress(done, min(len(groups), _CANDIDATES))
            patterns.append(self._pattern(group))
        sizes = Counter(s.kind for group in groups for s in group)
        covered: set[int] = set()
        opened: set[RecordKind] = set()

        def gain(pattern: FramePattern) -> float:
            new = sum(_worth(s) for s in pattern.sentences if id(s) not in covered)
            first = pattern.sample.opens and pattern.sample.kind not in opened
            return float(new / sizes[pattern.sample.kind] ** 0.5 + 1e9 * first)

        queue = [(-gain(pattern), at) for at, pattern in enumerate(patterns)]
        heapq.heapify(queue)
        chosen: list[FramePattern] = []
        while queue and len(chosen) < most:
            _, at = heapq.heappop(queue)
            now = gain(patterns[at])
            if queue and now < -queue[0][0]:
                heapq.heappush(queue, (-now, at))
            elif now:
                chosen.append(patterns[at])
                if patterns[at].sample.opens:
                    opened.add(patterns[at].sample.kind)
                covered.update(map(id, patterns[at].sentences))
        return chosen

    def single(self, kind: RecordKind, opens: bool, name: str) -> FramePattern | None:
        """The commonest way to say just one field, cut from a longer sentence if need be."""
        wanted = {name, self._topic}
        best: tuple[tuple[bool, int], FramePattern] | None = None
        for (own_kind, own_opens, frame), group in self._groups.items():
            said = slots(frame)
            # A sentence that names the topic can stand anywhere.
            placed = self._topic in said or (not opens and not own_opens)
            if own_kind != kind or name not in said or not placed or len(said) > 4:
                continue
            rank = wanted.issuperset(said), len(group) * (1 + 3 * (own_opens == opens))
            if best and rank <= best[0]:
                continue
            dropped = set(said) - wanted
            if not dropped or self._is_fluent(kind, frame, dropped, _usual(group)):
                sample = _without(group[0], dropped)._replace(opens=opens)
                best = rank, FramePattern(sample, frozenset(), group)
        return best and best[1]

    def _pattern(self, group: Sequence[FramedSentence]) -> FramePattern:
        spelling = Counter(sentence.words for sentence in group).most_common(1)[0][0]
        sample = next(sentence for sentence in group if sentence.words == spelling)
        kind, opens, frame = sample.kind, sample.opens, sample.frame
        usual, said = _usual(group), slots(frame)

        def gives(dropped: Collection[str]) -> list[FramedSentence]:
            found = self._groups.get((kind, opens, _cut(frame, dropped)), ())
            kept = {name for name in dropped if self._fields[name].use == "required"}
            return [sentence for sentence in found if not kept & sentence.pending]

        optional: list[str] = []
        for name in sorted(said, key=lambda name: -len(gives([name]))):
            fixed = name == self._topic or self._fields[name].always_said
            if not fixed and len(optional) < _MOST_OPTIONAL:
                ways = [{name, *others} for others in _subsets(optional)]
                if all(self._may_drop(sample, dropped, usual) for dropped in ways):
                    optional.append(name)
        given = [sentence for dropped in _subsets(optional) for sentence in gives(dropped)]
        return FramePattern(sample, frozenset(optional), given)

    def _may_drop(
        self, sample: FramedSentence, dropped: set[str], usual: Mapping[str, FieldPhrase]
    ) -> bool:
        left = set(usual) - dropped - {self._topic}
        return bool(left) and self._is_fluent(sample.kind, sample.frame, dropped, usual)

    def _is_fluent(
        self,
        kind: RecordKind,
        frame: Frame,
        dropped: Collection[str],
        usual: Mapping[str, FieldPhrase],
    ) -> bool:
        new = set(_trigrams(_cut(frame, dropped), usual)).difference(_trigrams(frame, usual))
        return all(self._trigrams[kind, trigram] > self._floors[kind] for trigram in new)


def _worth(sentence: FramedSentence) -> float:
    return max(1, len(sentence.mentions))


def _usual(group: Sequence[FramedSentence]) -> dict[str, FieldPhrase]:
    """The commonest phrase in each slot."""
    counts = Counter(mention.phrase for sentence in group for mention in sentence.mentions)
    return {phrase.field: phrase for phrase, _ in reversed(counts.most_common())}


def _trigrams(frame: Frame, phrases: Mapping[str, FieldPhrase]) -> Iterator[tuple[object, ...]]:
    """A frame's trigrams. A slot's first word is kept, to tell "serves" from "serving"."""
    items = (_EDGE, _EDGE, *frame, _EDGE)
    leads = [_lead(phrases[item.field]) if isinstance(item, Slot) else "" for item in items]
    for at, item in enumerate(items[2:]):
        yield items[at], items[at + 1], item, leads[at + 2]
    # How a sentence starts decides how it may end: "X near Y" still lacks its verb.
    if len(frame) > 3:
        yield *frame[:2], leads[3], *frame[-2:]


def _lead(phrase: FieldPhrase) -> str:
    return phrase.keys[0] if len(phrase.keys) > 1 or phrase.prints else ""


def _cut(frame: Frame, dropped: Collection[str]) -> Frame:
    return tuple(item for item in frame if isinstance(item, str) or item.field not in dropped)


def _without(sentence: FramedSentence, dropped: Collection[str]) -> FramedSentence:
    mentions = tuple(m for m in sentence.mentions if m.phrase.field not in dropped)
    return sentence._replace(frame=_cut(sentence.frame, dropped), mentions=mentions)


def _subsets(names: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return (each for size in range(len(names) + 1) for each in combinations(names, size))
