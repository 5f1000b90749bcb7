"""From an experiment's lists of settings to its runs, with every default resolved."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hclust.methods import PRECOMPUTED, SIMILARITY_METRICS, conflict
from hclust.runs import FULL_TRACE_LIMIT, Cut, Run

if TYPE_CHECKING:
    from hclust.dataset import Dataset

#: By default the trace is full, and stability is tested, up to these numbers of items.
FULL_TRACE_ITEMS = 30
STABILITY_ITEMS = 2000
RESAMPLES = 50

_SCALED_METRICS = ("euclidean", "sqeuclidean", "manhattan", "chebyshev")
_CUT_PREFIXES = {"clusters": "k", "similarity": "sim", "distance": "dist"}


@dataclass(frozen=True)
class Facts:
    """What the defaults depend on."""

    kind: str
    n: int
    has_categories: bool

    @classmethod
    def of(cls, dataset: "Dataset") -> "Facts":
        has_categories = any(feature.type == "category" for feature in dataset.features)
        return cls(dataset.kind, len(dataset.names), has_categories)


def sweep(
    experiment: str, settings: dict[str, Any], metric: str | None, facts: Facts
) -> Iterator[Run]:
    """Every combination of normalisation, linkage and cut under one metric, or the default one."""
    metric = _metric(metric, facts)
    is_table = Path(settings["input"]).suffix.lower() != ".npy"
    scaling = "zscore" if is_table and metric in _SCALED_METRICS else "none"
    resamples = RESAMPLES if facts.n <= STABILITY_ITEMS else 0
    for normalize, linkage, cut in product(
        settings["normalize"] or [scaling],
        settings["linkage"] or ["ward" if metric == "euclidean" else "average"],
        [Cut(**fields) for fields in settings["cut"]] or [Cut("auto")],
    ):
        yield Run(
            experiment,
            _name(normalize, metric, linkage, cut),
            settings["input"],
            normalize,
            metric,
            linkage,
            cut,
            is_similarity=facts.kind == "similarities" or metric in SIMILARITY_METRICS,
            trace=settings["trace"] or ("full" if facts.n <= FULL_TRACE_ITEMS else "steps"),
            baselines=tuple(sorted(settings["baselines"])),
            stability=resamples if settings["stability"] is None else settings["stability"],
            seed=settings["seed"],
            figures=settings["figures"],
        )


def refusal(run: Run, facts: Facts) -> str | None:
    """Why a run's settings cannot be used on these items, and a way out; None if they can."""
    if run.cut.kind == "similarity" and not run.is_similarity:
        if run.metric == PRECOMPUTED:
            return (
                "a `similarity` cut needs a similarity metric or `kind: similarities`, and the "
                "input holds distances; cut by `distance` instead"
            )
        return (
            f"a `similarity` cut needs a similarity metric, not {run.metric}; set `metric` to one "
            f"of {', '.join(SIMILARITY_METRICS)}, or cut by `distance`"
        )
    if run.cut.kind == "clusters" and (run.cut.value or 0) > facts.n:
        return f"cannot cut {facts.n} items into {run.cut.value} clusters; choose 1 to {facts.n}"
    if run.trace == "full" and facts.n > FULL_TRACE_LIMIT:
        return (
            f"`trace: full` is limited to {FULL_TRACE_LIMIT} items, and the input has "
            f"{facts.n:,}; use `trace: steps`"
        )
    return conflict(run.metric, run.linkage)


def _metric(asked: str | None, facts: Facts) -> str:
    if facts.kind != "features":
        return PRECOMPUTED
    return asked or ("gower" if facts.has_categories else "euclidean")


def _name(normalize: str, metric: str, linkage: str, cut: Cut) -> str:
    """A run's folder. It does not depend on the rest of the sweep, so adding runs renames none."""
    kind, _, value = str(cut).partition("=")
    source = "matrix" if metric == PRECOMPUTED and normalize == "none" else f"{normalize}-{metric}"
    return f"{source}-{linkage}-{_CUT_PREFIXES.get(kind, kind)}{value}"
