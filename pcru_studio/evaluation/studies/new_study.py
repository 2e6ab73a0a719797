"""Making a study: its inputs, its texts and its design."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from random import Random

from pcru_studio.engine.corpus.groups import by_input, input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, LimitError, PcruError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.progress import Progress, Stages, unwatched
from pcru_studio.engine.systems.registry import System, uses_rules
from pcru_studio.evaluation.blinding import common_styles
from pcru_studio.evaluation.studies import study as defaults
from pcru_studio.evaluation.studies.design import latin_squares
from pcru_studio.evaluation.studies.inputs import rules_used, widest_first
from pcru_studio.evaluation.studies.revealing_words import revealing_words
from pcru_studio.evaluation.studies.study import (
    Criterion,
    Prompt,
    RatedSystem,
    Rater,
    Study,
    StudyItem,
)
from pcru_studio.evaluation.studies.study_file import STUDY_FILE
from pcru_studio.evaluation.studies.systems import ModelSource, StudySystem, model_hash

PRACTICE = 3
MOST_INPUTS = 500
MOST_RATERS = 500
MOST_SYSTEMS = 50
MOST_CRITERIA = 8
MOST_SURVEYED = 1_000  # inputs among which those that use the most rules are sought

_Group = Sequence[Row]  # the rows of one input
_Models = Mapping[ModelSource, System]


@dataclass(frozen=True)
class StudyPlan:
    inputs: int = 22
    raters: int = 22
    by_rules: bool = False  # choose the inputs that use the most rules, and not at random
    hold_out: bool = False  # train every model without the chosen inputs
    seed: int = 0
    title: str = defaults.TITLE
    instructions: str = defaults.INSTRUCTIONS
    criteria: tuple[Criterion, ...] = defaults.CRITERIA

    def check(self, systems: Sequence[str]) -> None:
        for noun, number, most in (
            ("inputs", self.inputs, MOST_INPUTS),
            ("raters", self.raters, MOST_RATERS),
            ("systems", len(systems), MOST_SYSTEMS),
            ("criteria", len(self.criteria), MOST_CRITERIA),
        ):
            if not 1 <= number <= most:
                raise LimitError(f"A study has from 1 to {most} {noun}.")
        for noun, names in ("system", systems), ("criterion", [c.name for c in self.criteria]):
            if len(set(names)) < len(names) or not all(map(str.strip, names)):
                raise InputError(f"Each {noun} needs a name of its own.")
        if not self.title.strip():
            raise InputError("A study needs a title.")


def make_study(
    plan: StudyPlan,
    grammar: Grammar,
    rows: Sequence[Row],
    study_systems: Sequence[StudySystem],
    progress: Progress = unwatched,
    *,
    facts: Callable[[Row], Sequence[str]] | None = None,
    synthetic: bool = False,
) -> tuple[Study, list[str]]:
    """A study, and notes for its author. With `facts`, raters see the input beside each text."""
    plan.check([study_system.name for study_system in study_systems])
    random, notes = Random(plan.seed), list[str]()
    origins = list(dict.fromkeys(e.origin for e in study_systems if e.origin))
    stages = Stages(progress, len(origins) + 1 + 2 * plan.by_rules)
    groups = _candidates(grammar, rows, needs_text=any(e.origin is None for e in study_systems))
    _need(plan, len(groups), "The corpus has")
    random.shuffle(groups)
    if plan.by_rules:
        groups = _by_rules(plan, grammar, groups, study_systems, stages, notes)

    if plan.hold_out:
        untrained = StudySystem("The grammar", plain := ModelSource(Model(grammar)))
        groups, _ = _first_usable(plan, groups, [untrained], {plain: Model(grammar)}, notes)
        keys = {input_key(group[0], grammar.input) for group in groups[: plan.inputs]}
        for study_system in study_systems:
            if study_system.origin and not study_system.origin.recipe:
                raise InputError(
                    f"{study_system.name} is trained already, so nothing can be held out."
                )
        models = {o: o.recipe.train(stages.next(), keys) for o in origins if o.recipe}
        # An input that fails now cannot be replaced, since the models have seen all the others.
        _first_usable(plan, groups[: plan.inputs], study_systems, models, notes)
    else:
        models = {origin: origin.model(stages.next()) for origin in origins}
    groups, texts = _first_usable(plan, groups, study_systems, models, notes, stages.next())

    items = [
        StudyItem(
            group[0].shown_input,
            tuple(map(even, written)),
            tuple(even(row.text) for row in group if row.text.strip()),
            tuple(facts(group[0])) if facts else (),
        )
        for group, written, even in zip(groups, texts, common_styles(texts), strict=True)
    ]
    if len(items) < plan.inputs + PRACTICE:
        notes.append("No inputs are to spare, so the practice texts are about some of the study's.")
    hashes = {origin: model_hash(model) for origin, model in models.items()}
    squares = latin_squares(plan.inputs, len(study_systems), plan.raters, random)
    study = Study(
        id="",
        title=plan.title.strip(),
        instructions=plan.instructions.strip(),
        criteria=plan.criteria,
        systems=tuple(_rated(study_system, hashes) for study_system in study_systems),
        items=tuple(items[: plan.inputs]),
        practice=_practice(items, len(study_systems), random),
        raters=tuple(Rater(tuple(trials)) for trials in squares),
        seed=plan.seed,
        held_out=plan.hold_out,
        synthetic=synthetic,
    )
    if named := revealing_words(study):
        notes.append(f"The wording that raters see names a system: {', '.join(named)}.")
    return replace(
        study, id=hashlib.sha256(STUDY_FILE.dump(asdict(study)).encode()).hexdigest()[:16]
    ), notes


def _candidates(grammar: Grammar, rows: Sequence[Row], needs_text: bool) -> list[_Group]:
    forms = FormReader(grammar)
    groups = by_input(filter(forms.has_input, rows), grammar.input)
    if not groups:
        raise InputError("A study compares texts for the same input, and no row has an input.")
    if needs_text and not (groups := [g for g in groups if any(row.text.strip() for row in g)]):
        raise InputError("The human texts cannot be rated: no row has both an input and a text.")
    return list(groups)


def _by_rules(
    plan: StudyPlan,
    grammar: Grammar,
    groups: Sequence[_Group],
    study_systems: Sequence[StudySystem],
    stages: Stages,
    notes: list[str],
) -> list[_Group]:
    training, surveying = stages.next(), stages.next()
    text_sources: list[tuple[System, str]] = [
        (study_system.origin.model(training), study_system.mode)
        for study_system in study_systems
        if study_system.origin and uses_rules(study_system.origin.kind)
    ] or [(Model(grammar), "random")]
    surveyed, used = groups[:MOST_SURVEYED], list[set[str]]()
    for group in surveyed:
        surveying(len(used), len(surveyed))
        used.append(rules_used(group[0], text_sources, plan.seed))
    order = widest_first(used, plan.inputs)
    covered = set[str]().union(*(used[at] for at in order[: plan.inputs]))
    notes.append(
        f"The texts for these inputs use {len(covered):,} rules; "
        f"those for {len(surveyed):,} inputs use {len(set[str]().union(*used)):,}."
    )
    return [surveyed[at] for at in order]


def _first_usable(
    plan: StudyPlan,
    groups: Sequence[_Group],
    study_systems: Sequence[StudySystem],
    models: _Models,
    notes: list[str],
    progress: Progress = unwatched,
) -> tuple[list[_Group], list[list[str]]]:
    """The first inputs for which every entrant has a text, with those texts."""
    kept, texts, failures = list[_Group](), list[list[str]](), list[str]()
    wanted = plan.inputs + PRACTICE
    for group in groups:
        progress(len(kept), wanted)
        try:
            texts.append(
                [_text(study_system, models, group, plan.seed) for study_system in study_systems]
            )
        except InputError as error:
            failures.append(str(error))
            continue
        kept.append(group)
        if len(kept) == wanted:
            break
    _need(plan, len(kept), "Every system has a text for", *failures[:1])
    if failures:
        notes.append(f"Inputs passed over: {len(failures):,}. {failures[0]}")
    return kept, texts


def _text(study_system: StudySystem, models: _Models, group: _Group, seed: int) -> str:
    if study_system.origin is None:
        written = [row.text for row in group if row.text.strip()]
        return Random(f"{seed} {group[0].shown_input}").choice(written)
    try:
        text, cause = (
            models[study_system.origin].generate(group[0], study_system.mode, seed),
            "It is empty.",
        )
    except PcruError as error:
        text, cause = "", str(error)
    if not text.strip():
        raise InputError(f"{study_system.name} has no text for line {group[0].line}. {cause}")
    return text


def _need(plan: StudyPlan, found: int, subject: str, *causes: str) -> None:
    if found < plan.inputs:
        said = f"{subject} only {found:,} of the {plan.inputs:,} different inputs that are wanted."
        raise InputError(" ".join((said, *causes)))


def _rated(study_system: StudySystem, hashes: Mapping[ModelSource, str]) -> RatedSystem:
    if (origin := study_system.origin) is None:
        return RatedSystem(study_system.name)
    mode = study_system.mode if uses_rules(origin.kind) else ""
    return RatedSystem(study_system.name, origin.kind, mode, hashes[origin])


def _practice(items: Sequence[StudyItem], systems: int, random: Random) -> tuple[Prompt, ...]:
    """From the last inputs, which are the spare ones, and from different systems."""
    order = random.sample(range(systems), systems)
    chosen = [items[-1 - at % len(items)] for at in range(PRACTICE)]
    return tuple(Prompt(i.texts[order[at % systems]], i.facts) for at, i in enumerate(chosen))
