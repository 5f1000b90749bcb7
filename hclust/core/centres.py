"""Clusters as a size, a mean and a spread each, in an index. No matrix is needed.

With D the difference between two means, the distance between clusters is:

- Ward: 2 na nb / (na + nb) |D|²
- centroid and median: the metric between the means
- average and weighted, where the metric is a squared length: |D|² + both spreads
"""

import math
from typing import Any, NamedTuple

import numpy as np

from hclust.arrays import Floats, Ints
from hclust.compiled.jit import methods
from hclust.compiled.lanes import WIDTH, Lanes, load, pick, prefetch, where
from hclust.core.clusters import Clusters, alive
from hclust.core.heap import Heap
from hclust.core.linkages import AVERAGE, WARD, WEIGHTED, share
from hclust.distances import directions, index
from hclust.distances.descent import descend
from hclust.distances.index import Index
from hclust.distances.metrics import AS_GIVEN
from hclust.distances.ordering import spatial_order
from hclust.distances.points import Points, apart

#: In a mean, a relative difference this small is rounding.
NOISE = 1e-14


@methods
class Centres(NamedTuple):
    linkage: int
    clusters: Clusters
    index: Index  # type: ignore[assignment]
    #: The index's own rows, unless those are the directions of these.
    means: Floats
    #: Tables of the least size and the least node.
    sizes: Floats
    nodes: Floats
    #: Whether a cluster looks only at older ones, and items at items. Then a cluster that is
    #: everyone's nearest, as often in many dimensions, makes nobody search again when it grows.
    older_only: bool

    def reach(self, query: int, source: Any, block: int) -> Lanes:
        slot = self.index.slots[query]
        own = slot // WIDTH, slot % WIDTH
        distances = apart(self.index.points, query, source, block)
        if self.linkage == WARD:
            sizes = load(self.sizes, (block, 0))
            distances = distances * (sizes * (2 * self.sizes[own]) / (sizes + self.sizes[own]))
        if self.older_only:
            distances = where(load(self.nodes, (block, 0)) > self.nodes[own], math.inf, distances)
        return distances

    def settle(self, query: int, row: int, bound: float, limit: float) -> tuple[int, float]:
        return row, bound if row != query else math.inf

    def nearest(self, heap: Heap, a: int) -> tuple[int, float]:
        clusters, ties = self.clusters, heap.ties
        partner, gap, _ = descend(self, a, math.inf)
        if ties.by_node and partner >= 0:
            limit, rows = ties.limit(gap), self.index.rows
            for leaf in range(len(self.index.leaves.values)):
                distances = self.reach(a, self.index.leaves, leaf)
                for lane in range(WIDTH):
                    if pick(distances, lane) < limit:
                        x = rows[leaf * WIDTH + lane]
                        partner = (
                            x if x != a and clusters.node[x] < clusters.node[partner] else partner
                        )
        return partner, gap

    def expect(self, a: int, soon: bool) -> None:
        clusters, boxed = self.clusters, self.index
        if not soon:
            prefetch(boxed.slots, a)
            prefetch(clusters.partner, a)
            return
        b = max(clusters.partner[a], 0)
        for x in (a, b):
            prefetch(clusters.node, x)
            prefetch(clusters.size, x)
            prefetch(clusters.height, x)
            prefetch(clusters.partner_node, x)
            prefetch(clusters.gap, x)
            prefetch(boxed.slots, x)
            prefetch(boxed.points.spread, x)
            prefetch(self.means, (x, 0))
        leaf = boxed.slots[a] // WIDTH
        self.fetch(leaf)
        for lane in (0, 8):
            prefetch(self.nodes, (boxed.boxes.levels[1] + leaf // WIDTH, lane))
            prefetch(boxed.boxes.spread, (boxed.boxes.levels[1] + leaf // WIDTH, lane))
            for k in range(min(8, self.means.shape[1])):
                prefetch(boxed.boxes.low, (leaf // WIDTH, k, lane))
                prefetch(boxed.boxes.high, (leaf // WIDTH, k, lane))

    def fetch(self, leaf: int) -> None:
        for lane in (0, 8):
            prefetch(self.nodes, (leaf, lane))
            prefetch(self.index.boxes.spread, (leaf, lane))
            prefetch(self.index.rows, leaf * WIDTH + lane)
            for k in range(min(8, self.means.shape[1])):
                prefetch(self.index.leaves.values, (leaf, k, lane))

    def join(self, a: int, b: int, gap: float) -> None:
        clusters, points, means = self.clusters, self.index.points, self.means
        weight, squares = share(self.linkage, clusters.size[b], clusters.size[a]), 0.0
        for k in range(means.shape[1]):
            step = means[b, k] - means[a, k]
            mean = means[a, k] + weight * step
            means[a, k] = mean if abs(mean) > NOISE * abs(means[a, k]) else 0.0
            squares += step * step
        if self.linkage in (AVERAGE, WEIGHTED):
            between = (1 - weight) * squares + points.spread[b] - points.spread[a]
            points.spread[a] += weight * between
        elif points.metric.shape != AS_GIVEN:
            points.spread[a] = directions.point(points.metric, means[a], points.rows[a], NOISE)
        index.move(self.index, a)
        index.write(self.index, self.index.boxes.spread, b, math.inf)
        if self.linkage == WARD:
            index.write(self.index, self.sizes, a, clusters.size[a] + clusters.size[b])
            index.write(self.index, self.sizes, b, MANY)
        if self.older_only:
            index.write(self.index, self.nodes, a, float(len(clusters.node) + clusters.merged[0]))


#: The size in an empty lane: large, yet safe to multiply.
MANY = 1e30


def centres_space(
    linkage: int, points: Points, means: Floats, clusters: Clusters, rows: Ints, older_only: bool
) -> Centres:
    boxed = index.build(points, rows)
    sizes = np.minimum(index.tabulate(boxed.boxes.levels, clusters.size[rows]), MANY)
    nodes = np.maximum(clusters.node[rows], len(clusters.node) - 1).astype(float)
    return Centres(
        linkage,
        clusters,
        boxed,
        means,
        sizes,
        index.tabulate(boxed.boxes.levels, nodes),
        older_only,
    )


def rebuilt(space: Centres) -> Centres:
    """The live clusters alone, in tight boxes."""
    points, clusters = space.index.points, space.clusters
    rows = spatial_order(points.rows, alive(clusters))
    return centres_space(space.linkage, points, space.means, clusters, rows, space.older_only)
