"""What a corpus's texts show as a whole: their language, their capitals and their articles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import regex

from pcru_studio.engine.expressions.conjunctions import list_separators
from .data_fields import DataField
from .examples import Examples

# Common words by which a language is known, which decides how values are written.
_COMMON_WORDS = {
    "en": "the and is with of to by it has at was for from",
    "de": "der die das und ist mit von ein eine den für am im hat",
    "fr": "le les et est avec des du une pour au sur dans à",
    "es": "el los las y es con del una por para está tiene",
    "it": "il gli e è con della di che per ha alle nel",
    "pt": "os e é com do da um uma em não tem",
    "nl": "het een en is met van voor op heeft zijn",
    "sv": "och är med för att på har ett av",
    "da": "og er med for på har et af til",
    "pl": "i jest w się z na oraz nie dla",
    "cs": "a je v se na pro nebo která jsou vám",
    "ru": "и в на с не по это для",
    "tr": "ve bir ile için bu olarak",
}
_MOST_TEXTS = 2_000


@dataclass(frozen=True)
class TextStyle:
    language: str
    is_known: bool  # or else the language is only the default
    output: tuple[str, ...]  # the options of the `output` line

    @property
    def is_english(self) -> bool:
        return self.is_known and self.language.startswith("en")

    @property
    def conjunctions(self) -> dict[str, str]:
        """The language's words for "and" and "or"."""
        return {name: list_separators(2, name, self.language)[0].strip() for name in ("and", "or")}


def style_of(texts: Sequence[str]) -> TextStyle:
    texts = [text for text in texts[:_MOST_TEXTS] if text]
    if not texts:
        return TextStyle("en", True, ("sentence_case",))
    whole = " ".join(texts)
    words = Counter(regex.findall(r"\p{L}+", whole.lower()))
    # The root gives the language with many of its words the lead over one with a single match.
    hits = {name: sum(words[w] ** 0.5 for w in own.split()) for name, own in _COMMON_WORDS.items()}
    language = max(hits, key=hits.__getitem__)
    is_known = hits[language] > 0
    options = [*_capitals(texts), *(["a_an"] if language == "en" and words["a"] else [])]
    return TextStyle(language, is_known, tuple(options))


def with_list_commas(
    style: TextStyle, examples: Examples, fields: Mapping[str, DataField]
) -> TextStyle:
    """British English, if the texts join their lists as "a, b and c"."""
    lead = 0
    for row in examples.rows[:_MOST_TEXTS] if style.language == "en" else ():
        for name, cell in (pair for record in row.records for pair in record.items()):
            if fields[name].is_list and len(items := fields[name].items(cell)) > 2:
                text = row.text.casefold()
                for item in map(str.casefold, items):
                    lead += (f" and {item}" in text) - 2 * (f", and {item}" in text)
    return replace(style, language="en_GB") if lead > 0 else style


def _capitals(texts: Sequence[str]) -> list[str]:
    if sum(text.isupper() for text in texts) > 0.8 * len(texts):
        return ["upper_case"]
    initials = [text[0] for text in texts]
    is_cased = sum(map(str.isupper, initials)) > sum(map(str.islower, initials))
    return ["sentence_case"] if is_cased else []
