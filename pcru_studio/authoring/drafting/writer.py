"""Writing a plan as the text of a grammar."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pcru_studio.authoring.naming import FreshNames, camel
from pcru_studio.authoring.rule_layout import Block, comment, example, heading
from pcru_studio.authoring.terminals import WordPiece, terminals
from pcru_studio.engine.grammar.terms import BUILT_IN, write_term
from pcru_studio.engine.records.fields import field_syntax
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS
from pcru_studio.engine.syntax.statements import LANGUAGE_VERSION
from pcru_studio.engine.wording import counted
from .analysis import RecordKind
from .fallbacks import name_words
from .frames import FramePattern
from .guards import only
from .kinds import Condition
from .lexicon import LexicalRules
from .plan import DraftPlan
from .sentences import Slot
from .types import Types

_SIGNS = {"more": "is above", "less": "is below", "same": "equals", "": "cannot be compared with"}
_SIGN_NAMES = {"more": "Above", "less": "Below", "same": "Level"}


class Writer:
    def __init__(self, plan: DraftPlan) -> None:
        self._plan, self._names = plan, FreshNames(BUILT_IN, separator="")
        said = {name for (_, name) in plan.classes}
        self._fields = [field for field in plan.fields.values() if field.name in said]
        frames = [pattern for own in plan.patterns.values() for pattern in own]
        essential = said.intersection(*({*p.fields} - p.optional for p in frames))
        if not all(pattern.sample.opens for pattern in frames):
            essential.clear()  # a field that has been said is handed on as n
        self._types = Types(self._fields, plan.analysis.examples.spellings, self._names, essential)
        self._top = self._names.new("Say", "SayRecord")
        self._lexicon = LexicalRules(plan, self._types, self._names)
        self._ending = self._names.new("Ending") if plan.framed.final_stop else None
        self._seen: set[tuple[str, str]] = set()
        self._frames = [line for kind in plan.patterns for line in self._kind(kind)]
        self._blocks = [*self._end(), *self._lexicon.blocks()]
        self.rules = len(self._seen) + sum(len(set(block.rules)) for block in self._blocks)

    def text(self, source: str) -> str:
        examples, fields, top = self._plan.analysis.examples, self._plan.fields, self._top
        unused = [
            n
            for n, f in fields.items()
            if n not in self._types.of_field and not f.decides_sentences
        ]
        lines = [
            comment(f"Drafted from {counted(len(examples.rows), 'row')} of {source}."),
            comment(f"{top} puts a record into words, with a rule for each frame of sentence."),
            comment("The phrases that fill the frames follow them, field by field."),
            *([comment(f"Never said: {', '.join(unused)}.")] if unused else []),
            "",
            f"version {LANGUAGE_VERSION}",
            *([f"output {', '.join(examples.output)}"] if examples.output else []),
            "",
            self._input(),
            "",
            *self._types.lines(),
            *self._frames,
            *(line for block in self._blocks for line in block.lines()),
        ]
        return "\n".join(lines) + "\n"

    def _input(self) -> str:
        sources = [
            " - ".join(map(self._source, condition.fields)) or "index"
            for condition in self._plan.analysis.conditions
        ]
        sources += (self._source(field.name) for field in self._fields)
        ending = f" {self._ending}(position)" if self._ending else ""
        reader = self._plan.analysis.examples.reader
        return f"input {reader} -> {write_term(self._top, sources)}{ending}"

    def _source(self, name: str) -> str:
        """A field in the input line, with `own_` if a built-in one such as `count` hides it."""
        spelled = field_syntax(name, self._plan.analysis.examples.spellings)
        hidden = spelled.casefold() in SEQUENCE_FIELDS and not self._plan.fields[name].always_given
        return f"own_{spelled}" if hidden else spelled

    def _end(self) -> Iterator[Block]:
        if stop := self._plan.framed.final_stop:
            mark = terminals([WordPiece(stop.text, True)])[0]
            places = {"first": '""', "middle": '""', "last": mark, "only": mark}
            rules = [(f"{self._ending}({place})", right) for place, right in places.items()]
            yield Block("What follows the last record.", rules)

    def _kind(self, kind: RecordKind) -> Iterator[str]:
        patterns, conditions = self._plan.patterns[kind], self._plan.analysis.conditions
        pairs = list(zip(conditions, kind, strict=True))
        given = [self._condition(*pair) for pair in pairs]
        where = " where " + " and ".join(_described(*pair) for pair in pairs) if kind else ""
        later = [pattern for pattern in patterns if not pattern.sample.opens]
        wish = camel("More", *(_SIGN_NAMES.get(k, k) for k in kind))
        more = self._names.new(wish) if later else None
        openings = [pattern for pattern in patterns if pattern.sample.opens]
        yield from ("", heading(f"{'First sentences' if more else 'Sentences'}{where}"))
        if more:
            yield comment(f"Each hands the fields that it has not said to {more}.")
        yield from self._rules(self._top, given, openings, more)
        if more:
            yield from ("", heading(f"Later sentences{where}"), "")
            done = write_term(more, [self._unsaid(field.name) for field in self._fields])
            self._seen.add((done, '""'))
            yield from (comment("The text ends when nothing is left to say."), f'{done} -> ""')
            yield from self._rules(more, [], later, more)

    def _rules(
        self, relation: str, given: list[str], patterns: list[FramePattern], more: str | None
    ) -> Iterator[str]:
        """The rules for some frames. Those that share a left side are written under it."""
        rights: dict[str, list[tuple[str, FramePattern]]] = {}
        for pattern in sorted(patterns, key=lambda pattern: -len(pattern.sentences)):
            arguments = [
                variable if more or name in pattern.fields else self._unsaid(name)
                for name, variable in self._types.of_field.items()
            ]
            rule = write_term(relation, [*given, *arguments]), self._right(pattern, more)
            if rule not in self._seen:
                self._seen.add(rule)
                rights.setdefault(rule[0], []).append((rule[1], pattern))
        for left, own in rights.items():
            yield from ("", left)
            for at, (right, pattern) in enumerate(own):
                yield f"  {comment(_evidence(pattern))}"
                yield f"  {' |' if at else '->'} {right}"

    def _right(self, pattern: FramePattern, more: str | None) -> str:
        glued = {m.phrase.field for m in pattern.sample.mentions if m.words and m.words[0].glued}
        parts: list[WordPiece | str] = []
        for item in pattern.sample.items():
            if not isinstance(item, Slot):
                parts.append(WordPiece(item.text, item.glued))
            elif isinstance(filling := self._lexicon.slot(pattern, item.field), str):
                parts.append(filling)
            else:  # the phrase may have been spelled for another place
                joined = filling[0].glued and _joins(parts[-1:], filling[0])
                parts += [filling[0]._replace(glued=joined or item.field in glued), *filling[1:]]
        written: list[str] = []
        for _, run in groupby(parts, lambda part: isinstance(part, str)):
            own = list(run)
            written += terminals([part for part in own if isinstance(part, WordPiece)])
            written += (part for part in own if isinstance(part, str))
        if more:
            said = set(pattern.fields) - {self._plan.framed.topic}
            left = ["n" if name in said else each for name, each in self._types.of_field.items()]
            written.append(write_term(more, left))
        return " ".join(written) or '""'

    def _unsaid(self, name: str) -> str:
        if name == self._plan.framed.topic:
            return self._types.of_field[name]
        return self._types.unsaid(self._plan.fields[name])

    def _condition(self, condition: Condition, value: str) -> str:
        if condition.test == "place":
            return "1" if value == "first" else self._types.named("", "2..", "Later")
        if not value:
            return "n"
        if condition.test == "value":
            field = self._plan.fields[condition.fields[0]]
            return self._types.argument(field, only([value]), "", prints=False)
        if value == "same":
            return "0"
        if value == "more":
            return self._types.named("", "0.0.. except 0", "Above")
        return self._types.named("", "..0.0 except 0", "Below")


def _joins(before: Sequence[WordPiece | str], piece: WordPiece) -> bool:
    """Whether a mark, such as a hyphen, stands on either side of the place where they meet."""
    last = (part.text[-1] for part in before if isinstance(part, WordPiece))
    return not all(letter.isalnum() for letter in (*last, piece.text[0]))


def _described(condition: Condition, value: str) -> str:
    if condition.test == "place":
        return "the record is the first" if value == "first" else "the record is a later one"
    first, *second = map(name_words, condition.fields)
    return f"{first} {_SIGNS[value]} {second[0]}" if second else f"{first} is {value or 'missing'}"


def _evidence(pattern: FramePattern) -> str:
    if pattern.fallback:
        return "A last resort, for data unlike any in the corpus."
    return f"{counted(len(pattern.sentences), 'sentence')}, such as {example(pattern.sample.text)}"
