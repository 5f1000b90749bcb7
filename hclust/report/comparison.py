"""An experiment's runs side by side: how far every two agree, and summary.csv."""

import csv
from dataclasses import asdict
from itertools import combinations
from pathlib import Path

import numpy as np

from hclust.analysis import agreement
from hclust.arrays import Floats
from hclust.findings import Findings
from hclust.report.formulas import neutralised
from hclust.runs import Run

#: The columns that summary.csv has even when every run was skipped.
SETTINGS = ("run", "normalize", "metric", "linkage", "cut", "n_clusters")


def agreements(answers: list[Findings]) -> Floats:
    """The adjusted Rand index between every two runs."""
    table = np.eye(len(answers))
    for a, b in combinations(range(len(answers)), 2):
        table[a, b] = table[b, a] = agreement(answers[a].clusters, answers[b].clusters)
    return table


def write_summary(path: Path, runs: list[tuple[Run, Findings]], agreement: Floats) -> None:
    """A row a run, in the sweep's order: silhouettes under different metrics are no ranking."""
    others = [f"agreement_with_{run.name}" for run, _ in runs]
    rows = [
        _summary(run, findings) | dict(zip(others, with_others, strict=True))
        for (run, findings), with_others in zip(runs, agreement.tolist(), strict=True)
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(rows[0] if rows else SETTINGS)
        for row in rows:
            writer.writerow(neutralised(c) if isinstance(c, str) else c for c in row.values())


def _summary(run: Run, findings: Findings) -> dict[str, object]:
    settings = (run.name, run.normalize, run.metric, run.linkage, str(run.cut), findings.n_clusters)
    sizes = np.bincount(findings.clusters, minlength=2)
    clear = findings.structure.clear
    return {
        **dict(zip(SETTINGS, settings, strict=True)),
        "n_items": len(findings.clusters),
        "largest_cluster": int(sizes[1:].max()),
        "lone_points": int((sizes[1:] == 1).sum()),
        "left_out": int(sizes[0]),
        **asdict(findings.scores),
        "cophenetic": findings.cophenetic,
        "stability": findings.stability,
        "ties": findings.ties,
        "inversions": findings.inversions,
        "cut_in_tie": int(findings.cut_in_tie),
        "clear_structure": None if clear is None else int(clear),
        "giant_cluster": int(findings.is_giant),
    }
