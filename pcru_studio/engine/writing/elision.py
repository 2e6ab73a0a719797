"""Short words that change with the next word's sound: French le and l', Spanish y and e."""

import unicodedata
from collections.abc import Container

import regex

# The words that a rule may write with their apostrophe. Italian's po' and di' hold to nothing.
ELIDED = {
    "fr": regex.compile(r"[cçdjlmnst]|(?:jus|lors|pres|puis|quel|quoi)?qu"),
    "it": regex.compile(
        r"[cdlmnstv]|(?:a|co|da|de|ne|su|que|be)ll|(?:ciasc|ness|alc|qualc)?un|gl|ch"
        r"|anch|buon|com|cos|dev|dov|grand|mezz|neanch|nient|qualcos|quand|quant|quest|sant"
        r"|senz|tutt|vent|trent"
    ),
    "ca": regex.compile(r"[dlmnst]"),
}
_FRENCH_WORDS = "le la de je me te se ne que lorsque puisque jusque quoique ce si"
_FRENCH_FORMS = {word: word[:-1] + "'" for word in _FRENCH_WORDS.split()}
# Each form that is written, with the rules' words that it can stand for.
SHORT_FORMS: dict[str, dict[str, tuple[str, ...]]] = {
    "fr": {
        form: tuple(word for word, its in _FRENCH_FORMS.items() if its == form)
        for form in _FRENCH_FORMS.values()
    },
    "es": {"e": ("y",), "u": ("o",)},
}

_FRENCH = regex.compile(rf"(?i)(?<![\w\ufffb\ufffc\p{{Hyphen}}/@#])(?:{'|'.join(_FRENCH_FORMS)}) ")
_MUTE_H = """
    habi haïti haleine hallucin haltère hameçon harmoni hawa hebdo héberg hébr hécatombe hect
    hégémon hélène héli helvét hémi hémo henri hérault herb hercule héréd hérés hérét hérit herméti
    hermine héroï hésit hétéro heure hexa hibern hier hilar himalaya hindou hippi[qs] hippo
    hirondelle hispan histo hiver holo homéo homi homm homo honnê honneur honor hôpita horaire
    horizon horlog hormon horoscope horreur horri hortensia horti hospi hostil hôte huil huissier
    huître humain human humble humect humeur humid humili humor humour humus hybr hydr hygi hygro
    hymne hyper hypno hypo hyst
"""
_FRENCH_VOWEL = regex.compile(
    rf"""(?x) (?! \p{{Lu}} (?![\w'’]) )           # de A à Z
    (?i: (?! onz | oui\b | ouistiti | ouï-dire | uhlan | ulul | (?:ou|et) (?![\w-]) )  # le ou la
         (?: [aàâäeéèêëiîïoôöuùûüæœ] | y (?![aàâeéèêiîoôu]) | yeu[xs] | yonne | york\b
           | {"|".join(_MUTE_H.split())} ) )"""
)
_ONLY_BEFORE = {
    "ce": regex.compile(r"(?i)(?:est|étai(?:t|ent)|eût|eussent|en(?! quoi\b))\b"),
    "si": regex.compile(r"(?i)ils?\b"),
}
_CURLY_APOSTROPHE = regex.compile(r"\p{L}’")

_SPANISH = regex.compile(r"(?i)(?<![^\s\p{Ps}\p{Quotation_Mark}—¡])[yo](?=[ \xa0])")
_OPENING = r"[ \xa0]+[\p{Quotation_Mark}\p{lb=OP}]*"
_SPANISH_SOUNDS = {
    "y": ("e", regex.compile(rf"(?i){_OPENING}(?:h?í|i|hi(?![aeoáéó]))")),  # agua y hielo
    "o": ("u", regex.compile(rf"(?i){_OPENING}(?:h?[oó]|8|11(?:[.\s]?\d{{3}})*(?!\d))")),
}
_LOOK_AHEAD = 24  # characters of the next word


def changeable_words(language: str) -> set[str]:
    """The short words that may be changed, and what they may become."""
    forms = SHORT_FORMS.get(language, {})
    return {word.rstrip("'") for form, words in forms.items() for word in (form, *words)}


def fit_short_words(
    letters: list[str],
    text: str,
    own: str,
    starts: Container[int],
    kept_spaces: Container[int],
    language: str,
) -> None:
    """Fit the rules' own short words to the word after them."""
    if language == "fr":
        _elide(letters, text, own, starts, kept_spaces)
    elif language == "es":
        for found in _SPANISH.finditer(own):
            at, word = found.start(), found[0]
            other, sound = _SPANISH_SOUNDS[word.lower()]
            if (word.islower() or at in starts) and sound.match(_ahead(text, at + 1)):
                letters[at] = other if word.islower() else other.upper()


def _elide(
    letters: list[str], text: str, own: str, starts: Container[int], kept_spaces: Container[int]
) -> None:
    apostrophe = "’" if _CURLY_APOSTROPHE.search(own) else "'"
    for found in _FRENCH.finditer(own):
        (start, end), word = found.span(), found[0][:-1]
        is_name = word.istitle() and own[end : end + 1].isupper() and start not in starts
        sound = _ONLY_BEFORE.get(word.casefold(), _FRENCH_VOWEL)
        if end - 1 not in kept_spaces and not is_name and sound.match(_ahead(text, end)):
            letters[end - 2 : end] = apostrophe, ""


def _ahead(text: str, start: int) -> str:
    return unicodedata.normalize("NFC", text[start : start + _LOOK_AHEAD])
