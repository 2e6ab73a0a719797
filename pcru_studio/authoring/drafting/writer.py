"""Writing a plan as a grammar's rules, section by section."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pcru_studio.authoring.naming import LAST_RESORT, FreshNames
from pcru_studio.authoring.rule_layout import example
from pcru_studio.engine.grammar.terms import BUILT_IN
from pcru_studio.engine.wording import counted
from .analysis import CorpusAnalysis
from .conditions import Condition
from .frames import Frame
from .grammar_text import grammar_text, review_note
from .labels import as_statement
from .last_resorts import is_yes_or_no, plain_sentences
from .plan import Plan
from .rule_syntax import NOTHING, RuleLine, left_side
from .rule_writer import RuleWriter
from .selection import Chosen
from .top_rules import LATER, NAMES, OPENING, UNSAID, top_rules
from .value_formats import CopyFormat
from .words import Slot


class Writer:
    def __init__(self, plan: Plan, *, with_examples: bool = True) -> None:
        self._with_examples = with_examples
        self._plan, analysis = plan, plan.analysis
        self._analysis, self._fields = analysis, analysis.fields
        self._names = FreshNames([*BUILT_IN, *NAMES], separator="")
        self._rules = RuleWriter(analysis, self._names)
        self.labels = self._rules.labels
        self._rank = {
            name: at for at, name in enumerate(dict.fromkeys(["", *plan.order, *self._fields]))
        }
        relations = [self._names.new(kind.name or "NoAct", prefix="Act") for kind in analysis.kinds]
        relations = relations if relations[1:] else [OPENING]
        sections = {"The text": list(top_rules(plan, relations))}
        for kind, name, chosen in zip(analysis.kinds, relations, plan.openings, strict=True):
            title = " and ".join(each.text(self._fields) for each in kind.conditions)
            sections[f"Openings, when {title}" if title else "Openings"] = self._ranked(
                name, chosen
            )
        sections["Later sentences"] = self._ranked(LATER, plan.later)
        choices = sorted(self._rules.choices, key=lambda each: self._rank[each.parts[0].field])
        sections["Parts of sentences"] = [
            line for each in choices for line in self._rules.choice(each)
        ]
        sections["Left unsaid, as in the corpus"] = [
            each for name in plan.order for each in unsaid(analysis, name)
        ]
        self._sections = sections
        # By field: its plain sentences.
        self.last_resorts = {
            name: last_resort(analysis, name, self.labels[name]) for name in plan.order
        }
        for name in plan.order:
            self._rules.note_list(name)
            if silence := analysis.uses[name].silence:
                self._rules.note_list(silence.field)
        lines = [line for own in (*sections.values(), *self.last_resorts.values()) for line in own]
        self.rules = sum(len(line.rights) for line in lines)

    def text(
        self, source: str, notes: Sequence[str] = (), needed: Mapping[str, str] | None = None
    ) -> str:
        """`notes` are for review, and `needed` has one for each last resort in use."""
        analysis, resorts = self._analysis, []
        for name, lines in self.last_resorts.items():
            note = (needed or {}).get(name)
            resorts += [
                lines[0]._replace(comments=(review_note(note),)) if note else lines[0],
                *lines[1:],
            ]
        title = "Last resorts: plain sentences, for when no other can say a field"
        return grammar_text(
            [
                f"Drafted from {counted(len(analysis.examples.rows), 'row')} of {source}.",
                *map(review_note, notes),
            ],
            analysis.examples.reader.name,
            analysis.style,
            self._rules.lets.values(),
            [self._fields[name].syntax for name in self._plan.order],
            self._sections | {title: resorts},
        )

    def _ranked(self, relation: str, chosen: Chosen) -> list[RuleLine]:
        lines = list(self._grouped(relation, chosen.first))
        if chosen.second:
            other = self._names.new(f"Other{relation}")
            lines.append(
                RuleLine(f"{relation} otherwise", (other,), ("Where none of those can be used:",))
            )
            lines += self._grouped(other, chosen.second)
        return lines

    def _grouped(self, relation: str, frames: Sequence[Frame]) -> Iterator[RuleLine]:
        """The frames, by what they always say."""
        last = None
        said = {frame: sorted(frame.needed, key=self._rank.__getitem__) for frame in frames}
        for frame in sorted(
            frames, key=lambda f: (-len(said[f]), [self._rank[n] for n in said[f]])
        ):
            names = ", ".join(self.labels[name] for name in said[frame])
            title = [f"Says {names}:"] if names and names != last else []
            yield self._rules.frame(relation, frame)._replace(
                comments=(*title, self._evidence(frame))
            )
            last = names

    def _evidence(self, frame: Frame) -> str:
        if not self._with_examples:
            return ""
        table, by_passage = self._analysis.table, self._plan.candidates.by_passage
        rows = min((table.rows((item,)) for item in frame.items if isinstance(item, str)), key=len)
        found = [at for at in rows.tolist() if any(frame.gives(s.words) for s in by_passage[at])]
        text = example(
            table.passages[
                frame.source if frame.source in found or not found else found[0]
            ].example.text
        )
        return f"{counted(len(found), 'text')}, such as {text}" if found else f"Adapted from {text}"


def unsaid(analysis: CorpusAnalysis, name: str, relation: str = UNSAID) -> list[RuleLine]:
    """The rule that says a field in no words where the corpus does, if it ever does."""
    if (silence := analysis.uses[name].silence) is None:
        return []
    is_own = silence.field == name and not silence.test and not silence.negated
    says, when = ([silence], []) if is_own else ([Condition.present(name)], [silence])
    return [RuleLine(left_side(relation, says, when, analysis.fields), NOTHING)]


def last_resort(
    analysis: CorpusAnalysis, name: str, label: str, relation: str = LAST_RESORT
) -> list[RuleLine]:
    """A field's plain sentences, in its usual format if that takes any value."""
    field, table = analysis.fields[name], analysis.table
    used = Counter(
        slot
        for passage in table.passages[:: table.size // 500 + 1]
        for slot in passage.words
        if isinstance(slot, Slot) and slot.says and slot.field == name
    )
    usual = (slot for slot, count in used.items() if 2 * count > used.total() and count > 1)
    safe = (
        slot
        for slot in usual
        if not slot.value_format.steps
        or (field.is_numeric and ("abs",) not in slot.value_format.steps)
        or field.is_dated
    )
    slot = next(safe, Slot.of(CopyFormat(name), "", analysis.fields))
    label = (
        as_statement(label, table) if is_yes_or_no(field) and analysis.style.is_english else label
    )
    return list(
        plain_sentences(
            relation, slot, label, analysis.fields, analysis.style, analysis.passages.stop
        )
    )
