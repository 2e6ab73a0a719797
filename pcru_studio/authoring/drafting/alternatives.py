"""Making one frame of those that differ only in a few plain words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from .conditions import merged
from .frames import Frame, Part, PartChoice
from .joins import is_boundary
from .words import is_word

_LONGEST = 3  # words


def with_alternatives(frames: Sequence[Frame], most: int) -> list[Frame]:
    """The same sentences in fewer frames. Each of at most `most` folds takes one more rule."""
    frames = list(frames)
    for _ in range(most):
        groups: defaultdict[object, dict[int, slice]] = defaultdict(dict)
        for number, frame in enumerate(frames):
            for own in _plain_stretches(frame):
                around = frame.items[: own.start], frame.items[own.stop :], frame.says, frame.when
                groups[around][number] = own
        group = max(groups.values(), key=_merit, default={})
        if len(group) < 2:
            break
        words = (tuple(map(str, frames[number].items[own])) for number, own in group.items())
        choice = PartChoice(
            tuple(Part("", each) for each in sorted(words, key=lambda each: not each))
        )
        first, own = next(iter(group.items()))
        items = frames[first].items
        frames[first] = frames[first]._replace(
            items=(*items[: own.start], choice, *items[own.stop :])
        )
        frames = [
            frame for number, frame in enumerate(frames) if number == first or number not in group
        ]
    return frames


def written_out(frame: Frame, uses: Mapping[PartChoice, int]) -> list[Frame]:
    """A frame for each wording of a choice that is all that varies, and that no other frame has."""
    if len(choices := frame.choices) != 1 or uses.get(choice := choices[0]) != 1:
        return [frame]
    if choice.optional or choice.conjunction or len(choice.parts) > _LONGEST:
        return [frame]
    at = frame.items.index(choice)
    return [
        frame._replace(
            items=(*frame.items[:at], *part.words, *frame.items[at + 1 :]),
            says=(*frame.says, *filter(None, [part.value])),
            when=merged([*frame.when, *part.when]),
        )
        for part in choice.parts
    ]


def _merit(group: dict[int, slice]) -> tuple[int, int]:
    return len(group), -sum(own.stop - own.start for own in group.values())


def _plain_stretches(frame: Frame) -> Iterator[slice]:
    items = frame.items
    for start in range(len(items)):
        for end in range(start, min(start + _LONGEST + 1, len(items))):
            own = items[start:end]
            if not all(isinstance(w, str) and is_word(w) and is_boundary(w, w) for w in own):
                break
            if len(items) - len(own) > _LONGEST:
                yield slice(start, end)
