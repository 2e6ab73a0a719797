"""The chunker of Belz 2008, section 4.2: patterns find phrases, which become lexical rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import NamedTuple

import regex

from pcru_studio.engine.corpus.tokens import Token, match_key, match_keys, tokenise
from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.grammar.terms import BUILT_IN, write_term
from pcru_studio.engine.grammar.values import number
from pcru_studio.engine.progress import Progress, no_progress
from pcru_studio.engine.wording import counted
from .editing.changes import Change, apply_changes
from .rule_layout import Block, example, heading
from .terminals import WordPiece, terminals

NUMBER = "NUMBER"
MAX_PATTERN = 100_000  # characters, with those of the patterns that it names
_TIMEOUT = 1.0  # seconds for one pattern at one place
_LINE = regex.compile(r"\s*(\p{Lu}\w*)\s*=(.*)")
_ITEM = regex.compile(r'"[^"]+"|[()|?+]|[^\s()|?+"]+|"')
_MARKS = {"(": "(?:", ")": ")", "|": "|", "?": "?", "+": "+"}


class Chunk(NamedTuple):
    name: str
    start: int  # in characters
    end: int


class ChunkPhrase(NamedTuple):
    name: str  # of its pattern
    right: str  # as a rule has it, with a variable for each number
    numbers: int
    example: str
    uses: int


@dataclass(frozen=True, eq=False)
class Chunking:
    phrases: Sequence[ChunkPhrase]  # by pattern, the commonest first
    unchunked: Sequence[tuple[str, int]]  # the words that are in no chunk, the commonest first
    share: float  # of the tokens that are in a chunk
    chunks: Sequence[Sequence[Chunk]]  # of each text


def read_patterns(text: str) -> dict[str, regex.Pattern[str]]:
    """Compile lines of `Name = pattern`. Raises `InputError` with the line's number."""
    sources = {NUMBER: r"(?:[-−]?\d+(?:[.,]\d+)* )"}
    patterns = {}
    for at, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            if not (found := _LINE.fullmatch(line)):
                raise ValueError("write a name with a capital, then = and a pattern")
            name = found[1]
            if name in sources or name in BUILT_IN:
                raise ValueError(f"the name {name} is taken")
            source = "".join(_source(item, sources) for item in _ITEM.findall(found[2]))
            if len(source) > MAX_PATTERN:
                raise ValueError(f"the pattern is over the limit of {MAX_PATTERN:,} characters")
            patterns[name], sources[name] = regex.compile(source, regex.POSIX), f"(?:{source})"
        except ValueError as error:
            raise InputError(f"Line {at} of the patterns: {error}.") from None
        except (regex.error, RecursionError):
            cause = "a bracket has no partner, or ? or + follows nothing"
            raise InputError(f"Line {at} of the patterns: {cause}.") from None
    return patterns


def _source(item: str, named: Mapping[str, str]) -> str:
    """One item as a regular expression, over tokens that each have a space after them."""
    if item in _MARKS or item in named:
        return _MARKS.get(item) or named[item]
    if item == '"':
        raise ValueError("a quotation mark has no partner")
    if item[0].isupper():
        raise ValueError(f"no pattern above is called {item}. Write words in lower case")
    if "*" in item and item[0] != '"':
        return "(?:" + r"\S*".join(map(regex.escape, item.casefold().split("*"))) + " )"
    return f"(?:{''.join(regex.escape(key) + ' ' for key in match_keys(item.strip(chr(34))))})"


def chunk(patterns: str, texts: Sequence[str], progress: Progress = no_progress) -> Chunking:
    """Find the chunks, from left to right. The longest match wins, and then the first pattern."""
    compiled, uses = read_patterns(patterns), Counter(texts)
    counts: Counter[tuple[str, str, int]] = Counter()
    unchunked: Counter[str] = Counter()
    examples, chunks, total = {}, dict[str, list[Chunk]](), 0
    for done, (text, times) in enumerate(uses.items()):
        progress(done, len(uses))
        tokens, chunks[text] = tokenise(text, signs=False), []
        total += times * len(tokens)
        for name, own in _cut(compiled, tokens):
            if name:
                key = (name, *_generalised(own))
                counts[key] += times
                examples[key] = text[own[0].start : own[-1].end]
                chunks[text].append(Chunk(name, own[0].start, own[-1].end))
            else:
                unchunked[own[0].text.lower()] += times
    phrases = [ChunkPhrase(*key, examples[key], count) for key, count in counts.most_common()]
    phrases.sort(key=lambda phrase: list(compiled).index(phrase.name))
    share = 1 - unchunked.total() / total if total else 0.0
    return Chunking(phrases, unchunked.most_common(), share, [chunks[text] for text in texts])


def lexical_rules(phrases: Iterable[ChunkPhrase], least: int = 1) -> str:
    """A relation for each pattern. A phrase's numbers are its arguments."""
    lines = [heading("Phrases from the chunker")]
    for name, group in groupby((p for p in phrases if p.uses >= least), lambda p: p.name):
        own = list(group)
        places = range(1, max(phrase.numbers for phrase in own) + 1)
        rules = []
        for phrase in own:
            arguments = [f"Number{at}" if at <= phrase.numbers else "n" for at in places]
            rules.append((write_term(name, arguments), phrase.right))
        uses = counted(sum(phrase.uses for phrase in own), "use")
        lines += Block(f"{uses}, such as {example(own[0].example)}", rules).lines()
    return "\n".join(lines) + "\n"


def bracketed(text: str, chunks: Iterable[Chunk]) -> str:
    changes = (Change(start, end, f"[{name} {text[start:end]}]") for name, start, end in chunks)
    return apply_changes(text, changes)


def _cut(
    patterns: Mapping[str, regex.Pattern[str]], tokens: Sequence[Token]
) -> Iterator[tuple[str, Sequence[Token]]]:
    keys = [match_key(token.text) + " " for token in tokens]
    line, starts, at = "".join(keys), list(accumulate(map(len, keys), initial=0)), 0
    while at < len(tokens):
        best, size = "", 0
        for name, pattern in patterns.items():
            try:
                found = pattern.match(line, starts[at], timeout=_TIMEOUT)
            except TimeoutError:
                raise LimitError(f"The pattern {name} matches in too many ways.") from None
            if found and found[0].count(" ") > size:
                best, size = name, found[0].count(" ")
        yield best, tokens[at : at + max(size, 1)]
        at += max(size, 1)


def _generalised(tokens: Sequence[Token]) -> tuple[str, int]:
    pieces, numbers, end = [], 0, -1
    for token in tokens:
        numbers += (numeric := number(token.text) is not None)
        text = f"Number{numbers}" if numeric else token.text.lower()
        pieces.append(WordPiece(text, token.start == end, numeric))
        end = token.end
    return " ".join(terminals(pieces)), numbers
