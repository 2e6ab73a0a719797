"""Which of a rater's answers are the latest. No clock, file name or order of arrival decides.

The page marks each change to an answer with a random id, and an answer keeps the ids of all its
`edits`. So one answer is later than another if it has all of the other's edits, and more. Two
that differ, with neither the later, conflict. `rater.js` holds the same rule.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from .study import Answer

CLOSING = 0  # the comment on the whole study is merged as an answer to this trial

Answers = Mapping[int, Answer]  # by trial


def by_trial(answers: Iterable[Answer], comment: str, edits: tuple[str, ...]) -> Answers:
    every = (Answer(CLOSING, (), comment, edits), *answers)
    return {each.trial: replace(each, edits=tuple(sorted(set(each.edits)))) for each in every}


def includes(later: Answers, earlier: Answers) -> bool:
    """Whether `later` has each answer of `earlier`, or a later one."""
    return all(
        trial in later and (later[trial] == answer or _follows(later[trial], answer))
        for trial, answer in earlier.items()
    )


def same_answers(one: Answers, other: Answers) -> bool:
    """Whether the ratings and comments are the same, whatever edits led to them."""
    return set(map(_without_edits, one.values())) == set(map(_without_edits, other.values()))


def merge_files(held: Answers, files: Sequence[Answers], overrule: bool) -> Answers:
    """The answers that a study should keep. With `overrule`, files win conflicts with it."""
    if merged := _merge([held, *files]):
        return merged
    usable = [each for each in files if overrule or _merge([held, each])]
    latest = [a for a in usable if not any(includes(b, a) and not includes(a, b) for b in usable)]
    # Of files that conflict the fullest is taken, and of equally full ones none.
    chosen = [a for a in latest if all(len(a) > len(b) or _merge([a, b]) for b in latest)]
    return _merge([held, *chosen]) or _overruled(held, _merge(chosen))


def _merge(sources: Sequence[Answers]) -> Answers:
    """The latest answer to each trial, or nothing if any conflict."""
    merged = {}
    for trial in {trial for each in sources for trial in each}:
        given = {each[trial] for each in sources if trial in each}
        latest = [a for a in given if not any(_follows(b, a) for b in given)]
        if len(set(map(_without_edits, latest))) != 1:
            return {}
        edits = sorted({edit for answer in latest for edit in answer.edits})
        merged[trial] = replace(latest[0], edits=tuple(edits))
    return merged


def _overruled(held: Answers, new: Answers) -> Answers:
    """Replace another sitting whole or, of the same sitting, only the answers that conflict."""
    edits = {edit for answer in held.values() for edit in answer.edits}
    if not any(edits.intersection(answer.edits) for answer in new.values()):
        return new
    later = {trial: a for trial, a in held.items() if trial not in new or _follows(a, new[trial])}
    return {**new, **later}


def _follows(later: Answer, earlier: Answer) -> bool:
    if earlier.edits:
        return set(later.edits) > set(earlier.edits)
    # Older pages, and "Rate here", record no edits. A page that changes such an answer names it
    # by its ratings. Otherwise all that shows is that a comment has grown.
    if f"was {','.join(map(str, earlier.ratings))}" in later.edits:
        return True
    if later == earlier or later.ratings != earlier.ratings:
        return False
    if later.trial == CLOSING and not later.edits:
        return (len(later.comment), later.comment) > (len(earlier.comment), earlier.comment)
    return later.comment.startswith(earlier.comment)


def _without_edits(answer: Answer) -> Answer:
    return replace(answer, edits=())
