"""A comparison of house styles as tables, and as plain data."""

from typing import Any

from .styles import FOLDS, Styles
from .tables import ResultTable, figure

ALIKE = "Their texts use the rules alike, in every choice that they share."


def tables(styles: Styles, subject: str, size: int | None = None) -> list[ResultTable]:
    made = [likelihood_table(styles, subject)]
    if any(fit.example for fit in styles.fits.values()):
        rows = [[name, fit.example] for name, fit in styles.fits.items()]
        made.append(ResultTable("What greedy writes, for the same input", ["Style", "Text"], rows))
    return [*made, _difference_table(styles, size)]


def _difference_table(styles: Styles, size: int | None) -> ResultTable:
    return ResultTable(
        "The choices on which they differ most",
        ["Choice", "Rule", *styles.fits, "Evidence"],
        [
            [each.left, rule.right, *map(figure, rule.probabilities), figure(each.evidence, ".1f")]
            for each in styles.differences[:size]
            for rule in each.rules
        ],
        "Each rule's probability in each style. The evidence is G² of the choice's counts."
        if styles.differences
        else ALIKE,
    )


def likelihood_table(styles: Styles, subject: str) -> ResultTable:
    return ResultTable(
        "Held-out log likelihood of a text, under each model",
        ["Texts of", "Rows", "Tested", *styles.fits, "Own model best"],
        [
            [
                name,
                fit.rows,
                fit.tested,
                *([figure(mean, ".2f") for mean in fit.likelihoods] or [None] * len(styles.fits)),
                figure(fit.own_model_best, ".1%"),
            ]
            for name, fit in styles.fits.items()
        ],
        f"{subject}. {FOLDS} folds, over fully covered texts. Nearer to 0 is likelier.",
    )


def as_data(styles: Styles, size: int) -> dict[str, Any]:
    names = list(styles.fits)
    return {
        "styles": [
            {
                "name": name,
                "rows": fit.rows,
                "tested": fit.tested,
                "log_likelihood": dict(zip(names, fit.likelihoods, strict=False)),
                "own_model_best": fit.own_model_best,
                "example": fit.example,
            }
            for name, fit in styles.fits.items()
        ],
        "differences": [
            {
                "choice": each.left,
                "evidence": each.evidence,
                "rules": [
                    {"rule": rule, "probabilities": dict(zip(names, shares, strict=True))}
                    for rule, _, shares in each.rules
                ],
            }
            for each in styles.differences[:size]
        ],
    }
