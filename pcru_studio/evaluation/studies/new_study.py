"""Making a study: its inputs, its texts and its design."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from pcru_studio.engine.corpus.groups import by_input, input_key
from pcru_studio.engine.corpus.markup import markup_of
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, LimitError, PcruError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.systems.registry import System, uses_rules
from pcru_studio.engine.systems.written_markup import written_markup
from pcru_studio.evaluation.presentation.blind_texts import SourceText, blind_rows
from pcru_studio.evaluation.presentation.data_table import stated
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.slides import input_tables
from . import study as defaults
from .design import latin_squares
from .inputs import greedy_cover, rules_used
from .study import Criterion, Prompt, RatedSystem, Rater, Study, StudyItem
from .study_file import dump_study
from .systems import ModelSource, StudySystem, model_hash

PRACTICE = 3
MOST_INPUTS = 500
MOST_RATERS = 500
MOST_SYSTEMS = 50
MOST_CRITERIA = 8
MOST_SEARCHED = 1_000  # inputs among which those that use the most rules are sought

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
    systems: Sequence[StudySystem],
    progress: Progress = no_progress,
    *,
    form_builder: FormBuilder | None = None,
    synthetic: bool = False,
) -> tuple[Study, list[str]]:
    """A study, and notes for its author. With a `form_builder`, raters see each input."""
    plan.check([system.name for system in systems])
    random, notes = Random(plan.seed), list[str]()
    origins = list(dict.fromkeys(s.origin for s in systems if s.origin))
    stages = Stages(progress, len(origins) + (3 if plan.by_rules else 1))
    groups = _candidates(grammar, rows, needs_text=any(s.origin is None for s in systems))
    _require_inputs(plan, len(groups), "The corpus has")
    random.shuffle(groups)
    if plan.by_rules:
        groups = _by_rules(plan, grammar, groups, systems, stages, notes)

    if plan.hold_out:
        untrained = StudySystem("The grammar", plain := ModelSource(Model(grammar)))
        groups, _ = _first_usable(plan, groups, [untrained], {plain: Model(grammar)}, notes)
        keys = {input_key(group[0], grammar.input) for group in groups[: plan.inputs]}
        if trained := [s.name for s in systems if s.origin and not s.origin.recipe]:
            raise InputError(f"{trained[0]} is trained already, so nothing can be held out.")
        models = {o: o.recipe.train(stages.next(), keys) for o in origins if o.recipe}
        # An input that fails now cannot be replaced, since the models have seen all the others.
        _first_usable(plan, groups[: plan.inputs], systems, models, notes)
    else:
        models = {origin: origin.model(stages.next()) for origin in origins}
    groups, texts = _first_usable(plan, groups, systems, models, notes, stages.next())

    sources = [
        [
            _source_text(text, system, models, grammar)
            for text, system in zip(row, systems, strict=True)
        ]
        for row in texts
    ]
    items = []
    for group, blind in zip(groups, blind_rows(sources), strict=True):
        written = (_corpus_text(row.text, grammar) for row in group)
        references = tuple(blind.rewrite(each.plain) for each in written if each.text.strip())
        tables = input_tables(form_builder, group[0]) if form_builder else ()
        facts = (group[0].input,) if tables is None else tuple(stated(tables))
        items.append(
            StudyItem(
                group[0].shown_input, blind.texts, references, facts, blind.documents, tables or ()
            )
        )
    if not items[0].documents and any(each.rendering for each in sources[0]):
        notes.append("Not every system writes markup, so raters see every text without it.")
    if len(items) < plan.inputs + PRACTICE:
        notes.append("No inputs are to spare, so the practice texts are about some of the study's.")
    hashes = {origin: model_hash(model) for origin, model in models.items()}
    squares = latin_squares(plan.inputs, len(systems), plan.raters, random)
    study = Study(
        id="",
        title=plan.title.strip(),
        instructions=plan.instructions.strip(),
        criteria=plan.criteria,
        systems=tuple(_rated(system, hashes) for system in systems),
        items=tuple(items[: plan.inputs]),
        practice=_practice(items, len(systems), random),
        raters=tuple(Rater(tuple(trials)) for trials in squares),
        seed=plan.seed,
        held_out=plan.hold_out,
        synthetic=synthetic,
    )
    if named := _revealing_words(study):
        notes.append(f"The wording that raters see names a system: {', '.join(named)}.")
    digest = hashlib.sha256(dump_study(study).encode()).hexdigest()
    return replace(study, id=digest[:16]), notes


def _revealing_words(study: Study) -> list[str]:
    """The names of systems that occur in the wording which the study's author gave it."""
    criteria = (part for each in study.criteria for part in vars(each).values())
    wording = "\n".join((study.title, study.instructions, *criteria))
    names = (system.name for system in study.systems)
    return [n for n in names if re.search(rf"(?i)(?<!\w){re.escape(n)}(?!\w)", wording)]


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
    systems: Sequence[StudySystem],
    stages: Stages,
    notes: list[str],
) -> list[_Group]:
    """The inputs, led by those that between them use the most rules."""
    training, searching = stages.next(), stages.next()
    models: list[tuple[System, str]] = [
        (system.origin.model(training), system.mode)
        for system in systems
        if system.origin and uses_rules(system.origin.kind)
    ] or [(Model(grammar), "random")]
    searched, used = groups[:MOST_SEARCHED], list[set[str]]()
    for group in searched:
        searching(len(used), len(searched))
        used.append(rules_used(group[0], models, plan.seed))
    order = greedy_cover(used, plan.inputs)
    covered = set[str]().union(*(used[at] for at in order[: plan.inputs]))
    notes.append(
        f"The texts for these inputs use {len(covered):,} rules; "
        f"those for {len(searched):,} inputs use {len(set[str]().union(*used)):,}."
    )
    return [searched[at] for at in order]


def _first_usable(
    plan: StudyPlan,
    groups: Sequence[_Group],
    systems: Sequence[StudySystem],
    models: _Models,
    notes: list[str],
    progress: Progress = no_progress,
) -> tuple[list[_Group], list[list[str]]]:
    """The first inputs for which every system has a text, with those texts."""
    kept, texts, failures = list[_Group](), list[list[str]](), list[str]()
    wanted = plan.inputs + PRACTICE
    for group in groups:
        progress(len(kept), wanted)
        try:
            texts.append([_text(system, models, group, plan.seed) for system in systems])
        except InputError as error:
            failures.append(str(error))
            continue
        kept.append(group)
        if len(kept) == wanted:
            break
    _require_inputs(plan, len(kept), "Every system has a text for", *failures[:1])
    if failures:
        notes.append(f"Inputs passed over: {len(failures):,}. {failures[0]}")
    return kept, texts


def _text(system: StudySystem, models: _Models, group: _Group, seed: int) -> str:
    if system.origin is None:
        written = [row.text for row in group if row.text.strip()]
        return Random(f"{seed} {group[0].shown_input}").choice(written)
    try:
        text, cause = models[system.origin].generate(group[0], system.mode, seed), "It is empty."
    except PcruError as error:
        text, cause = "", str(error)
    if not text.strip():
        raise InputError(f"{system.name} has no text for line {group[0].line}. {cause}")
    return text


def _source_text(text: str, system: StudySystem, models: _Models, grammar: Grammar) -> SourceText:
    if system.origin is None:
        return _corpus_text(text, grammar)
    return SourceText(text, written_markup(models[system.origin]))


def _corpus_text(text: str, grammar: Grammar) -> SourceText:
    return SourceText(text, markup_of(grammar.output), from_corpus=True)


def _require_inputs(plan: StudyPlan, found: int, subject: str, *causes: str) -> None:
    if found < plan.inputs:
        message = (
            f"{subject} only {found:,} of the {plan.inputs:,} different inputs that are wanted."
        )
        raise InputError(" ".join((message, *causes)))


def _rated(system: StudySystem, hashes: Mapping[ModelSource, str]) -> RatedSystem:
    if (origin := system.origin) is None:
        return RatedSystem(system.name)
    mode = system.mode if uses_rules(origin.kind) else ""
    return RatedSystem(system.name, origin.kind, mode, hashes[origin])


def _practice(items: Sequence[StudyItem], systems: int, random: Random) -> tuple[Prompt, ...]:
    """Practice texts from different systems, for the last inputs, which are the spare ones."""
    order = random.sample(range(systems), systems)
    chosen = [items[-1 - at % len(items)] for at in range(PRACTICE)]
    return tuple(item.prompt(order[at % systems]) for at, item in enumerate(chosen))
