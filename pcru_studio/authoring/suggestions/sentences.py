"""Suggesting whole sentences, by drafting again from the rows that fail."""

from collections.abc import Iterator, Sequence

from pcru_studio.authoring.checks.fixes import insert
from pcru_studio.authoring.drafting.again import NewField, Redraft
from pcru_studio.authoring.drafting.rule_syntax import RuleLine
from pcru_studio.authoring.editing.changes import edited_grammar
from pcru_studio.authoring.naming import LAST_RESORT
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Edit, Fix
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.records.fields import field_key
from pcru_studio.engine.syntax.statements import Statement
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.engine.treebank.treebanker import Treebanker
from .sentence_places import SentencePlaces
from .suggestion import Suggestion

_MOST_VOTERS = 300  # failed rows whose sentences are looked at
_MOST_PROVED = 200  # rows that are parsed for one sentence


class SentenceSuggester:
    def __init__(
        self, grammar: Grammar, redraft: Redraft, rows: Sequence[Row], summaries: Sequence[Summary]
    ) -> None:
        self._grammar, self._redraft = grammar, redraft
        self._rows, self._summaries = rows, summaries
        self._places = SentencePlaces(Treebanker(grammar))
        self._document = load_sources(grammar.files).document
        pairs = enumerate(zip(rows, summaries, strict=True))
        self._failed = {id(row): at for at, (row, summary) in pairs if summary.status != "full"}

    def suggestions(self, field: str, most: int, progress: Progress) -> list[Suggestion]:
        """Sentences that mend rows, or get further in them. With a field, those that say it."""
        name = field and self._redraft.field(field)
        own = (
            (self._rows[at], self._redraft.sentences_of(self._rows[at]))
            for at in self._failed.values()
        )
        voters = [
            (row, each) for row, each in own if any(not name or name in s.fields for s in each)
        ]
        voters = voters[:: len(voters) // _MOST_VOTERS + 1]
        lacking = []
        for done, (row, sentences) in enumerate(voters):
            progress(done, 2 * len(voters))
            lacking.append(self._places.lacking(row, sentences))
        found: list[Suggestion] = []
        for tried, new in enumerate(self._redraft.ranked(lacking, name)):
            progress(most + len(found), 2 * most)
            if len(found) == most or tried == 2 * most:
                break
            if relation := self._places.opening(new.rows[0]) if new.opens else self._places.later:
                line, lets = self._redraft.rule(relation, new.frame)
                fields = list(self._redraft.new_fields(new.frame.fields))
                found += self._proved(self._fix(relation, [line], lets, fields), new.rows)
        if name and not found:
            found += self._plain(name)
        return sorted(found, key=lambda each: -len(each.rows))

    def _plain(self, name: str) -> Iterator[Suggestion]:
        """A plain sentence for a field that the grammar lacks, and for which no text has one."""
        redraft, later = self._redraft, self._places.later
        for new in redraft.new_fields([name], whatever_their_use=True) if later else ():
            field = redraft.analysis.fields[name]
            lines, lets = (
                redraft.plain_rules(name, later),
                [field.split_line] * bool(field.separator),
            )
            fix = self._fix(later, lines, lets, [new], with_last_resorts=False)
            if edited_grammar(self._grammar, fix):
                yield Suggestion(_rule_text(lines[0]), "sentence", fix, ())

    def _proved(self, fix: Fix, rows: Sequence[Row]) -> Iterator[Suggestion]:
        if (edited := edited_grammar(self._grammar, fix)) is None:
            return
        parser, numbers = (
            Treebanker(edited),
            [self._failed[id(r)] for r in rows if id(r) in self._failed],
        )
        numbers = list(dict.fromkeys(numbers))
        mended = tuple(at for at in numbers[:_MOST_PROVED] if parser.derives(self._rows[at]))
        if mended or any(
            parser.parse(self._rows[at]).covered > self._summaries[at].covered for at in numbers[:3]
        ):
            rule = fix.title.removeprefix("Add ")
            yield Suggestion(rule, "sentence", fix, mended, found_in=tuple(numbers))

    def _fix(
        self,
        relation: str,
        lines: Sequence[RuleLine],
        lets: Sequence[str],
        fields: Sequence[NewField],
        *,
        with_last_resorts: bool = True,
    ) -> Fix:
        """The rules go beside their relation's others. A new field brings all that it needs."""
        redraft, later, added = self._redraft, self._places.later, {relation: list(lines)}
        for each in fields:
            if later:
                added.setdefault(later, []).extend(redraft.silent_rules(each.name, later))
            if with_last_resorts and LAST_RESORT in self._grammar.relations:
                added.setdefault(LAST_RESORT, []).extend(
                    redraft.plain_rules(each.name, LAST_RESORT)
                )
        edits = [
            self._below(self._last_rule(name), map(_rule_text, own))
            for name, own in added.items()
            if own
        ]
        says = self._document.lines_of("say")
        edits += [insert(says[0], 0, "".join(f"{let}\n" for let in lets))] if lets else []
        said = [(line, node) for line in says for node in line.node.children]
        places: dict[int, list[str]] = {}
        for each in fields:
            known = (at for at, (_, node) in enumerate(said) if field_key(node.text) in each.after)
            places.setdefault(max(known, default=-1), []).append(each.syntax)
        for at, names in places.items():
            line, node = said[max(at, 0)]
            joined = ", ".join(names)
            edits.append(
                insert(line, node.end, f", {joined}")
                if at >= 0
                else insert(line, node.start, f"{joined}, ")
            )
        return Fix(f"Add {_rule_text(lines[0])}", tuple(edits))

    def _last_rule(self, relation: str) -> Statement:
        """The last of a relation's rules with words of its own, or else its last."""
        own = self._grammar.relations[relation]
        worded = [at for at in own if len(self._grammar.rules[at].right) > 1]
        return self._document.origins[(worded or own)[-1]].statement

    def _below(self, statement: Statement, rules: Iterator[str]) -> Edit:
        line = statement.lines[-1]
        end = len(self._document.sources[line.file].split("\n")[line.number - 1])
        return insert(line, end, "".join(f"\n{rule}" for rule in rules))


def _rule_text(line: RuleLine) -> str:
    return f"{line.left} -> {' | '.join(line.rights)}"
