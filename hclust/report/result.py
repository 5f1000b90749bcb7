"""Everything known about one run, as the writers take it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from hclust.arrays import Floats, Ints
from hclust.dataset import Dataset
from hclust.findings import Findings, Survey
from hclust.normalize import Prepared
from hclust.provenance import Provenance
from hclust.runs import Run
from hclust.tree import Tree

if TYPE_CHECKING:
    from hclust.core.replay import Step


@dataclass(frozen=True)
class Result:
    run: Run
    dataset: Dataset
    prepared: Prepared
    tree: Tree
    survey: Survey
    findings: Findings
    provenance: Provenance

    @cached_property
    def names(self) -> list[str]:
        return self.dataset.names.to_pylist()

    @cached_property
    def clusters_in_order(self) -> Ints:
        """The cluster at each position of the leaf order."""
        return self.findings.clusters[self.tree.order]

    @cached_property
    def sizes(self) -> Ints:
        """The size of each cluster, by its number, from cluster 0."""
        return np.bincount(self.findings.clusters)

    @cached_property
    def steps(self) -> "list[Step]":
        """The clusters before each merge, and the distances between them. For small inputs."""
        from hclust.core.replay import replay  # starts numba, which larger runs do without

        return list(replay(self.prepared.items, self.tree, self.run.linkage))

    @property
    def measure(self) -> str:
        """What the reader is shown in place of a height."""
        return "similarity" if self.run.is_similarity else "distance"

    def measured(self, heights: Floats) -> Floats:
        """Heights in the terms of `measure`."""
        return 1 - heights if self.run.is_similarity else heights

    @cached_property
    def cut_height(self) -> float | None:
        """Where the cut is drawn: at its threshold, or midway to the first merge refused."""
        cut, kept, heights = self.run.cut, self.findings.kept, self.tree.heights
        if kept is None:
            return None
        if cut.kind in ("distance", "similarity") and cut.value is not None:
            return cut.value if cut.kind == "distance" else 1 - cut.value
        below = float(heights[:kept].max(initial=0))
        above = max(below, float(heights[kept])) if kept < len(heights) else below * 1.06
        return below / 2 + above / 2
