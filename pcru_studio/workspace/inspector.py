"""What the inspector says about each kind of subject."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pcru_studio.engine.corpus.length import count_words
from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.syntax.lexemes import scan
from pcru_studio.engine.treebank.diagnosis import CAUSES
from pcru_studio.engine.wording import count_text, counted
from .expectations import explain_expectation
from .explanation import Explanation, Link, Rival, RowText, RuleNote
from .jobs.generation import HUMAN
from .jobs.sentences import Sentence
from .jobs.steps import ShownChoice, ShownOption
from .pages import PageId
from .previews import Previews
from .runtime.results import Result
from .scores import explain_text
from .selection import (
    ChoiceSubject,
    ExpectationSubject,
    LengthsSubject,
    ListedSentences,
    NodeSubject,
    ProblemSubject,
    RuleSentences,
    RuleSubject,
    SentenceSubject,
    TextSubject,
)
from .session import Session
from .status import is_stale
from .wording import probability

MOST_LISTED = 8
MOST_SHOWN = 40  # characters of a rival that fit beside its figures
_HOW_CHOSEN = {
    "greedy": "greedy took the likeliest of {rules}.",
    "roulette": "roulette drew one of {rules}, in proportion to their probabilities.",
    "viterbi": "viterbi took the one of {rules} that gives the likeliest whole derivation.",
    "ngram": "ngram took the one of {rules} that gives its best text, by word order alone.",
    "random": "random drew one of {rules} with equal chances, whatever their probabilities.",
    "consensus": "consensus took the one of {rules} that its most typical sample has.",
}


def explain(session: Session) -> Explanation | None:
    """Explain the selected subject or, with none, the corpus's current row."""
    found: Explanation | None
    depends_on: list[Result[Any]] = [session.corpus, session.coverage, session.model]
    match session.selection.subject:
        case RuleSubject(rule):
            found = _rule(session, rule)
            found = found and replace(found, preview=session.feature(Previews).of(rule))
        case ProblemSubject(problem):
            return _problem(session, problem)
        case TextSubject() as text:
            return explain_text(session, text)
        case ExpectationSubject() as expectation:
            return explain_expectation(session, expectation)
        case NodeSubject(node):
            found = _node(session, node)
        case ChoiceSubject(mode, choice):
            found = _choice(session, mode, choice)
            depends_on.append(session.outputs)
        case LengthsSubject(mode):
            found = _lengths(session, mode)
            depends_on.append(session.lengths)
        case SentenceSubject() | None:
            found, depends_on = _sentence(session), [session.sentence]
    return found and replace(found, stale=is_stale(session, *depends_on))


def _problem(session: Session, problem: Diagnostic) -> Explanation:
    at, current = problem.span, session.problems_current
    title = f"{problem.severity.capitalize()} in {at.file}, line {at.line}, column {at.column}"
    lines = session.files.texts.get(at.file, "").split("\n")
    code = "".join(lines[at.line - 1 : at.line]).strip()
    fixes = [Link(fix.title, "fix", fix) for fix in problem.fixes[:2] if current]
    return Explanation(title, problem.message, code, fixes, stale=not current)


def _rule(session: Session, rule: str) -> Explanation | None:
    placed = session.grammar.by_text.get(rule) if session.grammar else None
    if placed is None:
        return None
    trained = session.model.value
    at = trained.numbers.get(rule) if trained else None
    title, links = f"A rule of {placed.name}", _rule_links(session, rule)
    if trained is None or at is None:
        facts = "It has no count yet: training on a corpus gives it one."
        return Explanation(title, facts, rule, links)
    own = trained.rules[at]
    group = [other for other in trained.rules if other.group == own.group]
    facts = f"Count {count_text(own.count)}" if own.count else "Never used in training"
    if len(group) > 1:
        facts += f"; probability {probability(own.probability)} among {len(group)} rules."
    else:
        facts += f"; the only rule with this {'condition' if own.condition else 'left side'}."
    siblings = (other for other in trained.rules if other.name == own.name)
    if own.condition not in ("", "otherwise") and any(not other.condition for other in siblings):
        facts += " Where its condition holds, it also competes with the rules that have none."
    if own.swamped_by:
        facts += " A more general rule outweighs it wherever both match."
        links.append(Link("The general rule", "subject", RuleSubject(own.swamped_by)))
    rivals = [Rival(r.rule, r.right, r.count, r.probability, r is own) for r in group]
    return Explanation(title, facts, rule, links, _shortened(rivals) if len(group) > 1 else ())


def _shortened(rivals: Sequence[Rival]) -> Sequence[Rival]:
    """Long rules without their arguments, as long as they can still be told apart."""
    short = [replace(r, shown=_elided(r.shown)) if len(r.shown) > MOST_SHOWN else r for r in rivals]
    return short if len({rival.shown for rival in short}) == len(short) else rivals


def _elided(text: str) -> str:
    kept, start = [], 0
    for lexeme in scan(f"| {text}"):
        mark = text[lexeme.start - 2] if lexeme.kind == "mark" and lexeme.start else ""
        if mark == "(":
            kept.append(text[start : lexeme.end - 2] + "…")
        elif mark == ")":
            start = lexeme.start - 2
    return "".join(kept) + text[start:]


def _rule_links(session: Session, rule: str) -> list[Link]:
    links = []
    if span := session.place_of(rule):
        links.append(Link(f"Line {span.line}", "rule", rule))
    if session.coverage.value and (rows := session.coverage.value.uses.get(rule)):
        links.append(Link(counted(len(rows), "sentence"), "sentences", RuleSentences(rule)))
    if session.model.value and rule in session.model.value.numbers:
        links.append(Link("Show in Training", "figures", rule))
    return links


def _sentence(session: Session) -> Explanation | None:
    sentence, row = session.sentence.value, session.row
    if sentence is None or row is None or session.sentence.error:
        return None
    fields = [("Input", row.input), ("Text", row.text), *row.columns.items()]
    tells_more = sentence.form != row.input and not sentence.form.isidentifier()
    fields.append(("Read as", sentence.form if tells_more else ""))
    number, links, notes = session.selection.row, [], []
    if sentence.form or row.input:
        links.append(Link("Generate from this row", "generation", number))
    if sentence.failure:
        links.append(Link("Suggestions", "page", PageId.SUGGESTIONS))
        notes = [RuleNote(*miss) for miss in sentence.failure.misses]
    return Explanation(
        f"Row {count_text(number + 1)}, at line {count_text(row.line)} of its file",
        _parse_outcome(sentence),
        links=links,
        fields=() if notes else [each for each in fields if each[1]],
        notes=notes,
        notes_title="It has these words, but",
    )


def _parse_outcome(sentence: Sentence) -> str:
    if sentence.problem:
        return sentence.problem
    if (failure := sentence.failure) is None:
        source = "from its input" if sentence.form else "as raw text"
        return f"The text has {counted(sentence.all_trees, 'derivation')} {source}."
    if failure.input_problem:
        return f"{CAUSES[failure.cause]}: {failure.input_problem}."
    if failure.unsaid:
        return f"{CAUSES[failure.cause]}: {_listed(failure.unsaid, ' and ')}."
    place = f"“{sentence.text[slice(*failure.stop)]}”" if failure.stop else "the end of the text"
    text = f"{CAUSES[failure.cause]}. The parse stops at {place}"
    text += f", where it expects {_listed(failure.expected, ' or ')}." if failure.expected else "."
    if failure.other_data:
        text += f" The whole text derives with {failure.other_data}."
    if unknown := [f"“{word}”" for word in failure.unknown]:
        text += f" No rule has {_listed(unknown, ' or ')}."
    return text


def _listed(items: Sequence[str], last: str) -> str:
    more = len(items) - MOST_LISTED
    shown = [*items[:MOST_LISTED], f"{more} more"] if more > 0 else items
    return last.join(filter(None, (", ".join(shown[:-1]), shown[-1])))


def _node(session: Session, at: int) -> Explanation | None:
    sentence = session.sentence.value
    if sentence is None:
        return None
    node = sentence.nodes[sentence.constituent(at)]
    if node.rule is None:
        if node.kind == "word":
            return Explanation(f"The word “{node.name}”", "The input itself holds this word.")
        facts = "No rule that fits this row covers it here. Add one, or mend the row."
        return Explanation(f"The uncovered word “{node.name}”", facts)
    found = _rule(session, node.rule)
    words = f"“{sentence.text[slice(*node.stretch)]}”" if node.stretch else "no words"
    if found and node.rule_span and sentence.trees > 1:
        decide = partial(session.selection.derivation_filter.with_decision, node.rule_span)
        links = Link("Accept", "filter", decide(True)), Link("Reject", "filter", decide(False))
        found = replace(found, links=[*links, *found.links])
    return found and replace(found, title=f"{node.label} gives {words}")


def _choice(session: Session, mode: str, at: int) -> Explanation | None:
    outputs = session.outputs.value
    if outputs is None:
        return None
    output = outputs.of(mode)
    choice = output.choices[at]
    if any(each[:2] == (mode, choice.place) for each in session.selection.overrides):
        facts = "You chose this rule."
    elif len(choice.options) > 1:
        facts = _HOW_CHOSEN[mode].format(rules=f"{len(choice.options)} rules that fit")
        if choice.reasons:
            facts += f" Its probability is mostly because {_listed(choice.reasons, ' and ')}."
    else:
        facts = "Only this rule fits here."
        if not choice.decides and choice.parent is not None:
            above = output.choices[choice.parent].symbol.partition("(")[0]
            facts += f" The nearest choice above it is at {above}."
    facts = " ".join(filter(None, (facts, _condition(choice))))
    links = _rule_links(session, choice.rule)
    if choice.parent is not None:
        links.append(Link("The choice above", "subject", ChoiceSubject(mode, choice.parent)))
    rivals = [
        Rival(o.rule, _apart(o, choice), o.count, o.probability, o == choice.taken)
        for o in sorted(choice.options, key=lambda option: -option.probability)
    ]
    words = output.words_of(choice.stretch)
    markup = output.text[slice(*choice.stretch)]
    code = f"{choice.symbol} {choice.taken.condition}".strip()
    return Explanation(
        f"Why “{words}”?" if words else "Why this markup?" if markup else "Why no words?",
        facts,
        f"{code}  # {choice.item}" if choice.item else code,
        links,
        () if choice.closed and not rivals[1:] else _shortened(rivals),
        notes=[RuleNote(each.rule, each.reason, each.right) for each in choice.closed],
        notes_title="Why",
        noted="Kept out",
        trail=_trail(output.choices, mode, at),
    )


def _trail(choices: Sequence[ShownChoice], mode: str, at: int) -> list[Link]:
    """The nearest of the choices whose rules lead down to one, the highest first."""
    trail: list[Link] = []
    while (caller := choices[at].caller) is not None and len(trail) < MOST_LISTED:
        name = choices[caller].symbol.partition("(")[0]
        trail.append(Link(name, "subject", ChoiceSubject(mode, at := caller)))
    return trail[::-1]


def _apart(option: ShownOption, choice: ShownChoice) -> str:
    """A rival, with its left side unless that is the chosen rule's."""
    same = option.rule.removesuffix(option.right) == choice.rule.removesuffix(choice.taken.right)
    return option.right if same else option.rule


def _condition(choice: ShownChoice) -> str:
    if choice.values:
        return f"Its condition holds: {', '.join(choice.values)}."
    return "It applies as no other can." if choice.taken.condition == "otherwise" else ""


def _lengths(session: Session, mode: str) -> Explanation | None:
    lengths = session.lengths.value
    if lengths is None or mode not in lengths.texts:
        return None
    pairs = zip(lengths.rows, lengths.texts[mode], strict=True)
    texts = [RowText(row, text, count_words(text)) for row, text in pairs]
    facts = f"{lengths.means[mode]:.1f} words on average. Click a row to see it in every mode."
    listed = ListedSentences("Rows on which the lengths were measured", lengths.rows)
    title = "The corpus's texts" if mode == HUMAN else f"The {mode} texts"
    link = Link(f"{counted(len(texts), 'row')} in Corpus", "sentences", listed)
    return Explanation(title, facts, links=[link], texts=texts)
