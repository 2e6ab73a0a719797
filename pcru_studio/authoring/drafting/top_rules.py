"""The rules that put a text together: an opening, later sentences, and what to do if those fail."""

from collections.abc import Iterator, Sequence

from pcru_studio.authoring.naming import LAST_RESORT
from .conditions import Condition, merged
from .grammar_text import TEXT
from .plan import Plan
from .rule_syntax import NOTHING, RelationName, RuleLine, left_side, right_side

OPENING, FOLLOWING, LATER = "Opening", "Following", "Detail"
START, OTHER_START, REMAINDER = "Start", "OtherStart", "Remainder"
UNSAID, STOP = "Unsaid", "Stop"
OTHER_TEXT = "OtherText"
NAMES = (
    TEXT,
    OTHER_TEXT,
    OPENING,
    FOLLOWING,
    LATER,
    START,
    OTHER_START,
    REMAINDER,
    LAST_RESORT,
    UNSAID,
    STOP,
)


def top_rules(plan: Plan, relations: Sequence[str]) -> Iterator[RuleLine]:
    """`relations` has the name of each kind's openings."""
    analysis, fields = plan.analysis, plan.analysis.fields
    kinds = [at for at, chosen in enumerate(plan.openings) if chosen.all]
    going_on = [at for at in kinds if plan.candidates.goes_on[at] and plan.later.all]
    has_silence = any(analysis.uses[name].silence for name in plan.order)
    is_mixed = 0 < len(going_on) < len(kinds)
    usual = [f"{{rest: {LATER}}}"] if going_on else [f"{{rest: {UNSAID}}}"] * has_silence
    ending = [*analysis.reader.closing, *[RelationName(STOP)] * bool(analysis.passages.final_stop)]

    def text(*names: str) -> tuple[str]:
        return (right_side([*map(RelationName, names), *ending]),)

    if kinds:
        yield RuleLine(TEXT, text(OPENING, *([FOLLOWING] if is_mixed else usual)))
    for at in kinds if relations[1:] else ():
        yield RuleLine(
            left_side(OPENING, (), analysis.kinds[at].conditions, fields), (relations[at],)
        )
    if is_mixed:
        for when in _any_of([analysis.kinds[at].conditions for at in going_on]):
            yield RuleLine(left_side(FOLLOWING, (), when, fields), tuple(usual))
        yield RuleLine(
            f"{FOLLOWING} otherwise", (f"{{rest: {UNSAID}}}",) if has_silence else NOTHING
        )
    if has_silence and plan.later.all:
        yield RuleLine(LATER, (UNSAID,))
    if stop := analysis.passages.final_stop:
        yield RuleLine(f'{STOP} when position in ["last", "only"]', (right_side([stop]),))
        yield RuleLine(f"{STOP} otherwise", NOTHING)
    if not plan.order:
        return
    rest = f"{{rest: {REMAINDER if plan.later.all or has_silence else LAST_RESORT}}}"
    if not kinds:
        yield RuleLine(TEXT, text(rest))
    else:
        heading = ("Where those cannot say everything:",)
        # The first clause of a sequence has no link, and so is true of any record.
        plain = [at for at in kinds if analysis.kinds[at].name == "First"]
        if plain:
            yield RuleLine(f"{TEXT} otherwise", (OTHER_TEXT,), heading)
            yield RuleLine(OTHER_TEXT, text(relations[plain[0]]))
            yield RuleLine(f"{OTHER_TEXT} otherwise", text(START, rest))
        else:
            yield RuleLine(f"{TEXT} otherwise", text(START, rest), heading)
        yield RuleLine(START, (OPENING,))
        standing_in = going_on if analysis.act and plan.candidates.subject else plain
        others = [RuleLine(OTHER_START, (relations[at],)) for at in standing_in[:1]]
        others += _act_alone(plan)
        yield RuleLine(f"{START} otherwise", (OTHER_START,) if others else NOTHING)
        yield from [*others, RuleLine(f"{OTHER_START} otherwise", NOTHING)] if others else []
    if plan.later.all:
        subject = plan.candidates.subject if relations[1:] else ""
        yield RuleLine(
            left_side(REMAINDER, (), [Condition.present(subject)] * bool(subject), fields), (LATER,)
        )
    if has_silence and (relations[1:] or not plan.later.all):
        yield RuleLine(REMAINDER, (UNSAID,))
    if plan.later.all or has_silence:
        yield RuleLine(f"{REMAINDER} otherwise", (LAST_RESORT,))


def _act_alone(plan: Plan) -> Iterator[RuleLine]:
    """The name of an act that has nothing else to say, so that its text is not empty."""
    analysis, fields = plan.analysis, plan.analysis.fields
    if analysis.act:
        given = ", ".join(fields[name].syntax for name in plan.order)
        is_bare = f"not has(either({given}))" if plan.order[1:] else f"not has({given})"
        right = f"{{{fields[analysis.act].syntax}}} {analysis.passages.stop}"
        yield RuleLine(f"{OTHER_START} when {is_bare}", (right.strip(),))


def _any_of(alternatives: Sequence[tuple[Condition, ...]]) -> list[tuple[Condition, ...]]:
    """As one condition, if each alternative is a value of the same field."""
    if any(len(each) != 1 or not each[0].values for each in alternatives):
        return [merged(each) for each in alternatives]
    values = (key for (each,) in alternatives for key in each.values)
    return [(Condition.among(alternatives[0][0].field, values),)]
