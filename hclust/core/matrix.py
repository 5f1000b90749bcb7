"""Clusters as a condensed matrix of their distances, which merging overwrites."""

import math
from typing import NamedTuple

import numpy as np

from hclust.arrays import Floats, Ints
from hclust.compiled.jit import methods
from hclust.compiled.lanes import prefetch
from hclust.compiled.threads import spread
from hclust.core.clusters import Clusters
from hclust.core.heap import Ties
from hclust.core.linkages import is_reducible, is_squared, lance_williams
from hclust.distances.matrix import row_offsets
from hclust.distances.points import Units, safe_exponent

#: Going down a column, memory is asked for this many clusters ahead.
AHEAD = 32


@methods
class Matrix(NamedTuple):
    linkage: int
    values: Floats
    offsets: Ints
    #: The live clusters, in order, at the front.
    live: Ints

    def nearest(self, clusters: Clusters, ties: Ties, a: int) -> tuple[int, float]:
        """Along a's row, which is one run of memory. A pair is thus its lower cluster's to see,
        unless a merge can bring the higher one nearer: then that looks up its column too."""
        place, left = self.place_of(clusters, a), len(self.live) - clusters.merged[0]
        whole = clusters.node[a] >= len(self.live) and not is_reducible(self.linkage)
        partner, gap, limit = -1, math.inf, math.inf
        for i in range(0 if whole else place + 1, left):
            x = self.live[i]
            distance = self.values[self.cell(a, x)] if x != a else math.inf
            if distance < limit and ties.precedes(
                distance, clusters.node[x], gap, clusters.node[partner]
            ):
                partner, gap, limit = x, distance, ties.limit(distance)
        return partner, gap

    def join(self, clusters: Clusters, a: int, b: int, gap: float) -> None:
        values, offsets, live, size = self.values, self.offsets, self.live, clusters.size
        low, high = self.place_of(clusters, a), self.place_of(clusters, b)
        left, na, nb = len(live) - clusters.merged[0], size[a], size[b]
        for i in range(left):
            if i + AHEAD < high:
                ahead = offsets[live[i + AHEAD]]
                prefetch(values, ahead + b)
                prefetch(values, ahead + (a if i + AHEAD < low else b))
            if i != low and i != high:
                x = live[i]
                ax, bx = self.cell(a, x), self.cell(b, x)
                values[ax] = lance_williams(
                    self.linkage, values[ax], values[bx], gap, na, nb, size[x]
                )
        for i in range(high, left - 1):
            live[i] = live[i + 1]

    def cell(self, a: int, b: int) -> int:
        return np.uint64(self.offsets[np.uint64(min(a, b))] + max(a, b))  # type: ignore[return-value]

    def place_of(self, clusters: Clusters, a: int) -> int:
        """Where a is in `live`, by bisection."""
        low, high = 0, len(self.live) - clusters.merged[0]
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.live[middle] <= a else (low, middle)
        return low


def matrix_space(linkage: int, values: Floats, n: int) -> Matrix:
    return Matrix(linkage, values, row_offsets(n), np.arange(n))


def working_copy(linkage: int, values: Floats, out: Floats) -> Units:
    """Put the distances into `out`, scaled, and squared if the linkage needs that."""
    peaks: list[float] = []
    spread(
        "scanning the matrix", lambda i, j: peaks.append(values[i:j].max()), len(values), 1 << 19
    )
    units = Units(max(safe_exponent(max(peaks)), -1000), is_squared(linkage))

    def copy(start: int, stop: int) -> None:
        piece = np.multiply(values[start:stop], 2.0**-units.exponent, out=out[start:stop])
        if units.squared:
            piece *= piece

    spread("copying the matrix", copy, len(values), 1 << 19)
    return units
