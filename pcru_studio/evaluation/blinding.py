"""Writing texts alike, so that neither case nor spacing tells which source wrote which.

Each step compares the sources' habits in one respect, and changes nothing where they agree.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce

import regex

from pcru_studio.engine.corpus.tokens import UNSPACED
from pcru_studio.engine.writing.casing import sentence_case, sentence_starts, upper_case

Rewrite = Callable[[str], str]
_Sources = Sequence[Sequence[str]]  # the texts of each
_Step = Callable[[_Sources], Rewrite]

# Where a tokeniser puts a space, and a writer may not.
_GAPS = [
    regex.compile(rf"(?i)(?<={before}) *(?={after})")
    for before, after in (
        (r"\S", r"[.…।]+(?!\w)"),
        (r"\S", r"[,،](?!\w)|[、，。]"),
        (r"\S", r"[;:!?؛؟；：！？](?!\w)"),
        (r"\S", r"[)\]}]"),
        (r"[(\[{¿¡]", r"\S"),
        (r"\d", r"[%°]"),
        (r"(?<!\d ?)\p{Sc}", r"\d"),
        (r"\w", r"n ?['’] ?t\b"),
        (r"\w", r"['’] ?(?:s|t|d|m|re|ve|ll)\b(?!['’])"),
        (r"\w ?['’]", r"(?:s|t|d|m|re|ve|ll)\b(?!['’])"),
        (r"\b(?:[cdjlmnst]|qu) ?['’]", r"[aeiouhàâéèêî]"),
        (r'^[^"]*(?:"[^"]*"[^"]*)*"', r'[^"\s][^"]*"'),
        (r'^[^"]*(?:"[^"]*"[^"]*)*"[^"]*[^"\s]', '"'),
        (r"(?<!„[^“”]*)“|„", r"\S"),
        (r"\S", r"”|(?<=„[^“”]*)“"),
        (r"(?<!\S)«", r"\S"),
        (r"\S", r"»(?!\w)"),
        (rf"[{UNSPACED}、，。]", rf"[{UNSPACED}]"),
    )
]
_RUN_ON = regex.compile(rf"(?<=\p{{L}}) ?,(?=(?![{UNSPACED}])\p{{L}})")
_RANGE = regex.compile(r"(?<=\d)(?:( )|)([-–/])(?(1) |)(?=\p{Sc}?\d)")
_JOINING_MARK = regex.compile(
    r"(?<=(\w+))(?:( )|)([-–/'’&]|(?<=\d ?)[.,:](?= ?\d))(?(2) |)(?=(\w+))"
)
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_CAPITAL = regex.compile(r"[\p{Lu}\p{Lt}]")
_LONGEST_INITIALISM = 3


def blinding_rewrites(rows: Sequence[Sequence[str]]) -> list[Rewrite]:
    """A rewrite for each row's texts. A row has a text, or "", from each source in one order."""
    sources = [list(filter(str.strip, texts)) for texts in zip(*rows, strict=True)]
    gaps = (partial(_gap, gap) for gap in _GAPS)
    habits: list[_Step] = [
        _white_space,
        _commas,
        _joining_marks,
        _ranges,
        *gaps,
        _upper,
        _lower,
        _starts,
    ]
    whole = _in_turn(habits, list(filter(None, sources)))
    # One text that breaks its source's habit would stand out too.
    strays = (_stray_capitals, _first_words, _spellings)
    own = (_in_turn(strays, [[whole(text)] for text in row if text.strip()]) for row in rows)
    return [partial(_apply, (whole, each)) for each in own]


def _in_turn(steps: Iterable[_Step], sources: _Sources) -> Rewrite:
    rewrites = []
    for step in steps if len(sources) > 1 else ():
        rewrites.append(rewrite := step(sources))
        sources = [list(map(rewrite, texts)) for texts in sources]
    return partial(_apply, rewrites)


def _apply(rewrites: Iterable[Rewrite], text: str) -> str:
    return reduce(lambda text, rewrite: rewrite(text), rewrites, text)


def _shares(sources: _Sources, cases: Callable[[str], Iterable[object]]) -> list[float]:
    """For each source that has any cases, the share of them that are true."""
    found = ([bool(case) for text in texts for case in cases(text)] for texts in sources)
    return [sum(each) / len(each) for each in found if each]


def _differ(shares: Sequence[float]) -> bool:
    """Whether one source nearly never or always does a thing and another does not, or far less."""
    low, high = min(shares, default=0), max(shares, default=0)
    return high - low > (0.15 if low < 0.1 or high > 0.9 else 0.5)


def _white_space(sources: _Sources) -> Rewrite:
    def collapse(text: str) -> str:
        return " ".join(text.split())

    odd = _shares(sources, lambda text: [text != collapse(text)])
    return collapse if min(odd) == 0 or _differ(odd) else str


def _commas(sources: _Sources) -> Rewrite:
    odd = _shares(sources, lambda text: [_RUN_ON.search(text)])
    return partial(_RUN_ON.sub, ", ") if min(odd) == 0 or _differ(odd) else str


def _tokenised(texts: Sequence[str]) -> bool:
    """Whether most full stops and commas have a space in front."""
    spaces = [space for gap in _GAPS[:2] for text in texts for space in gap.findall(text)]
    return 2 * sum(map(bool, spaces)) > len(spaces)


def _gap(gap: regex.Pattern[str], sources: _Sources) -> Rewrite:
    """Close a gap. A source that lacks the mark is taken to space it as it does its full stops."""
    shares = [(_shares([own], gap.findall) or [float(_tokenised(own))])[0] for own in sources]
    return partial(gap.sub, "") if min(shares) == 0 or _differ(shares) else str


def _ranges(sources: _Sources) -> Rewrite:
    shares = _shares(sources, lambda text: (found[1] for found in _RANGE.finditer(text)))
    return partial(_RANGE.sub, r"\2") if _differ(shares) else str


def _joining_marks(sources: _Sources) -> Rewrite:
    """Close up `family - friendly` only if another source shows that it holds no dash."""

    def parts(found: regex.Match[str]) -> tuple[str, ...]:
        return found[1].casefold(), found[3], found[4].casefold()

    def written(texts: Sequence[str], spaced: bool) -> set[tuple[str, ...]]:
        return {
            parts(f) for text in texts for f in _JOINING_MARK.finditer(text) if bool(f[2]) == spaced
        }

    tight, loose = ([written(texts, spaced) for texts in sources] for spaced in (False, True))
    joined = set[tuple[str, ...]]().union(*tight) - set.intersection(*loose)
    hyphens = [any(mark == "-" for _, mark, _ in each) for each in tight]
    splits = any(_tokenised(texts) and not own for texts, own in zip(sources, hyphens, strict=True))
    every = "-" if splits and (any(hyphens) or not all(map(_tokenised, sources))) else ""
    return partial(
        _JOINING_MARK.sub, lambda f: f[3] if f[3] == every or parts(f) in joined else f[0]
    )


def _in_capitals(text: str) -> bool:
    """Whether a text is in capitals, although units and names may keep a few small letters."""
    return len(_CAPITAL.findall(text)) > 4 * _small_count(text)


def _capitals(text: str) -> str:
    upper_case(letters := list(text), text, text)
    return "".join(letters)


def _small_count(text: str) -> int:
    """How many letters are small, leaving out those that capitals keep, such as µ."""
    upper_case(letters := list(text), text, text)
    return sum(map(str.__ne__, letters, text))


def _upper(sources: _Sources) -> Rewrite:
    shares = _shares(sources, lambda text: [_in_capitals(text)] if _WORD.search(text) else [])
    if max(shares, default=0) <= 0.5:
        return str
    exceptions = _shares(sources, lambda text: [_small_count(text)])
    return _capitals if _differ(shares) or _differ(exceptions) else str


def _lower(sources: _Sources) -> Rewrite:
    """Use small letters if a source does, since capitals cannot be put back into names."""
    capitals = _shares(sources, lambda text: [_CAPITAL.search(text)] if _WORD.search(text) else [])
    differ = _differ(capitals) and min(capitals) < 0.5
    return _small_letters if differ or _has_title_case(sources) else str


def _has_title_case(sources: _Sources) -> bool:
    """Whether a source gives every word a capital, and not only the names that others do."""
    inner = [[word for text in texts for word in _inner_words(text)] for texts in sources]
    titled = [all(word[0].isupper() for word in words) for words in inner]
    usual = [text for texts, own in zip(sources, titled, strict=True) if not own for text in texts]
    words = {word for each, own in zip(inner, titled, strict=True) if own for word in each}
    words -= {word for text in usual for word in _WORD.findall(text)}
    return bool(usual) and sum(map(str.istitle, words)) > 1


def _small_letters(text: str) -> str:
    return text.replace("İ", "i").lower()


def _inner_words(text: str) -> list[str]:
    starts = sentence_starts(text, text, ())
    return [found[0] for found in _WORD.finditer(text) if found.start() not in starts]


def _capitalise(text: str) -> str:
    sentence_case(letters := list(text), text, text, sentence_starts(text, text, ()))
    return "".join(letters)


def _openers(text: str) -> list[str]:
    """The first word of each sentence, if it has a capital or could take one."""
    starts = sentence_starts(text, text, ())
    sentence_case(letters := list(text), text, text, starts)
    words = (_WORD.match(text, at) for at in starts if not letters[at].islower())
    return [word[0] for word in words if word]


def _starts(sources: _Sources) -> Rewrite:
    def small(part: slice, text: str) -> Iterator[bool]:
        return map(str.islower, _openers(text)[part])

    first, later = (_shares(sources, partial(small, part)) for part in (slice(1), slice(1, None)))
    differ = (_differ(first) and min(first) < 0.5) or (_differ(later) and min(later) < 0.5)
    stray = max(first, default=1) < 0.1 and max(later, default=0) > 0.5
    return _capitalise if differ or (stray and len(later) < len(sources)) else str


def _stray_capitals(sources: _Sources) -> Rewrite:
    texts = [text for [text] in sources]
    usual = [text for text in texts if not _in_capitals(text)]
    words = {word for text in texts if _in_capitals(text) for word in _WORD.findall(text)}
    words -= {word for text in usual for word in _WORD.findall(text)}
    return _capitals if usual and any(len(word) > _LONGEST_INITIALISM for word in words) else str


def _first_words(sources: _Sources) -> Rewrite:
    names = {word for [text] in sources for word in _inner_words(text)}
    firsts = [word for [text] in sources for word in _openers(text)[:1]]
    capital = any(word.istitle() and word not in names for word in firsts)
    return _capitalise if capital and any(map(str.islower, firsts)) else str


def _spellings(sources: _Sources) -> Rewrite:
    """A word that two texts write differently, such as `Thai` and `thai`, gets one spelling."""
    ways: dict[tuple[str, ...], dict[int, set[str]]] = {}
    for source, [text] in enumerate(sources):
        for key, found in _keyed_words(text):
            ways.setdefault(key, {}).setdefault(source, set()).add(found[0])
    chosen = {}
    for key, spellings in ways.items():
        if not set.intersection(*spellings.values()):
            counts = Counter(word for words in spellings.values() for word in words)
            chosen[key] = min(counts, key=lambda word: (-counts[word], word))

    def respell(text: str) -> str:
        for key, found in reversed(list(_keyed_words(text))):
            text = text[: found.start()] + chosen.get(key, found[0]) + text[found.end() :]
        return text

    return respell


def _keyed_words(text: str) -> Iterator[tuple[tuple[str, ...], regex.Match[str]]]:
    """Key each inner word. A short one goes with the next, as in `the river` and `The Mill`."""
    starts, words = sentence_starts(text, text, ()), list(_WORD.finditer(text))
    for at, found in enumerate(words):
        if found.start() not in starts:
            after = words[at + 1 : at + 1 + (len(found[0]) <= _LONGEST_INITIALISM)]
            yield tuple(word[0].lower() for word in (found, *after)), found
