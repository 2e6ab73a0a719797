"""The lexical rules of a draft: a named relation for each phrase class."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from pcru_studio.authoring.naming import FreshNames, camel
from pcru_studio.authoring.rule_layout import Block, example
from pcru_studio.authoring.terminals import WordPiece, terminals
from pcru_studio.engine.wording import counted
from .classes import PhraseClass
from .examples import DraftingWord, join_words
from .fallbacks import name_words
from .frames import FramePattern
from .guards import ANY, leave_any
from .phrases import VALUE, FieldPhrase
from .plan import DraftPlan
from .sentences import Slot
from .types import Types


class LexicalRules:
    def __init__(self, plan: DraftPlan, types: Types, names: FreshNames) -> None:
        self._plan, self._types, self._names = plan, types, names
        self._book = plan.framed.phrasebook
        self._slots: defaultdict[PhraseClass, list[FramePattern]] = defaultdict(list)
        for (pattern, _), each in plan.classes.items():
            self._slots[each].append(pattern)
        order = list(plan.fields)
        self._classes = sorted(
            (each for each in self._slots if self._inline(each) is None or self._is_optional(each)),
            key=lambda each: (order.index(each.field), -each.uses.total()),
        )
        sizes = Counter(each.field for each in self._classes)
        self._relations = {each: self._name(each, sizes[each.field] == 1) for each in self._classes}
        self._wrappers = {
            each: names.new(f"Maybe{self._relations[each]}")
            for each in self._classes
            if self._is_optional(each) and not self._is_own_wrapper(each)
        }

    def slot(self, pattern: FramePattern, name: str) -> list[WordPiece] | str:
        """A nonterminal, or the words themselves where a class has just one phrase."""
        each, variable = self._plan.classes[pattern, name], self._types.of_field[name]
        if name in pattern.optional:
            return f"{self._wrappers.get(each) or self._relations[each]}({variable})"
        if (words := self._inline(each)) is not None:
            return _pieces(words, variable)
        return f"{self._relations[each]}({variable})"

    def blocks(self) -> Iterator[Block]:
        for name, own in groupby(self._classes, lambda each: each.field):
            for at, each in enumerate(own):
                title = name_words(name).capitalize() if at == 0 else ""
                yield Block(self._comment(each), list(self._rules(each)), title)

    def _rules(self, each: PhraseClass) -> Iterator[tuple[str, str]]:
        field, relation, types = self._plan.fields[each.field], self._relations[each], self._types
        counts = each.counts()
        for phrase in sorted(each.phrases, key=lambda phrase: -counts[phrase]):
            guard, words = self._book.guards[phrase], self._book.words(phrase)
            argument = types.argument(field, guard, self._hint(phrase), prints=phrase.prints)
            variable = argument if argument[0].isupper() else None
            if phrase.prints and variable is None:
                words = self._book.words(phrase, min(guard.values))
            yield f"{relation}({argument})", " ".join(terminals(_pieces(words, variable)))
        if each.other is not None:
            taken = [*each.taken, *(self._book.guards[p] for p in each.phrases)]
            if leave_any(taken, field):
                variable = types.other(field, taken)
                yield f"{relation}({variable})", " ".join(terminals(_pieces(each.other, variable)))
        if wrapper := self._wrappers.get(each):
            variable = types.of_field[each.field]
            yield f"{wrapper}({variable})", f"{relation}({variable})"
        if self._is_optional(each):
            yield f"{wrapper or relation}({types.unsaid(field)})", '""'

    def _inline(self, each: PhraseClass) -> Sequence[DraftingWord] | None:
        if not each.phrases:
            return None if each.taken else each.other
        phrase, *others = each.phrases
        plain = not others and phrase.prints and self._book.guards[phrase] == ANY
        short = len(phrase.keys) == 1 or len(self._slots[each]) == 1
        return self._book.words(phrase) if plain and short else None

    def _is_optional(self, each: PhraseClass) -> bool:
        return any(each.field in pattern.optional for pattern in self._slots[each])

    def _is_own_wrapper(self, each: PhraseClass) -> bool:
        """Whether the empty rule can join the class's own, with no `Maybe` relation above it."""
        always = all(each.field in pattern.optional for pattern in self._slots[each])
        required = self._plan.fields[each.field].use == "required"
        return required and (always or self._inline(each) is not None)

    def _name(self, each: PhraseClass, alone: bool) -> str:
        field = self._types.of_field[each.field]
        maybe = "Maybe" if self._is_optional(each) and self._is_own_wrapper(each) else ""
        if not each.phrases:
            return self._names.new(f"{maybe}Plain{field}")
        phrase = max(each.phrases, key=each.counts().__getitem__)
        wishes = [f"{field}Phrase"] if alone else []
        if phrase.prints and (own := self._hint(phrase, field)) != field:
            wishes.append(own)
        sides = [f"{field}{side}" for side in self._sides(each)]
        hint = self._hint(phrase)
        name = hint if field.lower() in hint.lower() else field + hint
        worded = [] if hint in ("", field) else [name]
        few = len(self._plan.fields[each.field].values) <= 3
        wishes += [*worded, *sides] if few and not phrase.prints else [*sides, *worded]
        return self._names.new(*(maybe + wish for wish in (*wishes, f"{field}Phrase")))

    def _sides(self, each: PhraseClass) -> Iterator[str]:
        """What stands beside the class in its commonest frame."""
        frame = max(self._slots[each], key=lambda pattern: len(pattern.sentences)).sample.frame
        at = frame.index(Slot(each.field))
        if at == 0:
            yield "First"
        for side, near in ("After", frame[:at][-1:]), ("Before", frame[at + 1 : at + 2]):
            for item in near:
                if word := camel(item.field if isinstance(item, Slot) else item):
                    yield side + word

    def _hint(self, phrase: FieldPhrase, value: str = "") -> str:
        """A phrase's first words, for a name. `value` stands for its value, if it is not named."""
        words = [word.text if word.key != VALUE else VALUE for word in self._book.words(phrase)]
        if value:
            own = name_words(phrase.field).split()
            repeats = any(word.lower() in own for word in words)
            words = [value if w == VALUE else w for w in words if w != VALUE or not repeats]
        return camel(*[word for word in words if camel(word)][:4])

    def _comment(self, each: PhraseClass) -> str:
        uses = [
            mention
            for pattern in self._slots[each]
            for sentence in pattern.sentences
            for mention in sentence.mentions
            if mention.phrase.field == each.field
        ]
        if not uses:
            return "A last resort, in words that are not from the corpus."
        usual = Counter(mention.words for mention in uses).most_common(1)[0][0]
        return f"{counted(len(set(map(id, uses))), 'use')}, such as {example(join_words(usual))}"


def _pieces(words: Sequence[DraftingWord], variable: str | None) -> list[WordPiece]:
    return [
        WordPiece(variable, word.glued, True)
        if variable and word.key == VALUE
        else WordPiece(*word[1:])
        for word in words
    ]
