"""Finding nearest neighbours where boxes rule out little: in many dimensions, with BLAS.

A float32 matrix product bounds every squared distance from below. Only a leaf that this cannot
rule out is measured, in float64, so the answer is as exact as a descent's.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from hclust.arrays import Floats, Ints
from hclust.compiled.jit import kernel, methods
from hclust.compiled.lanes import WIDTH, Lanes, greater, load, some
from hclust.compiled.threads import spread
from hclust.distances.descent import visit
from hclust.distances.index import Index
from hclust.distances.metrics import rooted
from hclust.distances.points import Points

#: The shape of one product: this many queries by this many leaves.
BAND, TILE = 256, 64


@methods
class Estimates(NamedTuple):
    #: Twice the dot products of some rows with the leaves from `corner` on.
    products: NDArray[np.float32]
    corner: int
    #: Each row's line in `products`.
    lines: Ints
    #: Squared lengths, by slot, less the most that rounding can add to an estimate.
    lengths: Floats
    slots: Ints
    scale: float
    spread: Floats

    def measure(self, points: Points, row: int, leaf: int) -> Lanes:
        product = load(self.products, (self.lines[row], (leaf - self.corner) * WIDTH))
        squares = self.lengths[self.slots[row]] + load(self.lengths, leaf * WIDTH) - product
        return rooted(points.metric, greater(squares, 0.0) * self.scale)


def screen_all(space: Any, queries: Ints, owners: Ints, partner: Ints, gap: Floats) -> None:
    """Search for each query. `owners` says for which query each row stands."""
    index = space.index
    singles, lengths, scale = _single_precision(index)
    position = np.full(len(owners), len(queries))
    position[queries] = np.arange(len(queries))
    by_query = np.argsort(position[owners], kind="stable")
    bounds = np.searchsorted(position[owners][by_query], np.arange(len(queries) + 1))
    lines, leaves = np.empty(len(owners), np.int64), len(index.leaves.values)
    bands, tiles = -(-len(queries) // BAND), -(-leaves // TILE)
    partner[queries] = -1

    def screen(start: int, stop: int) -> None:
        for band in range(start * BAND, stop * BAND, BAND):
            chosen = queries[band : band + BAND]
            rows = by_query[bounds[band] : bounds[band + len(chosen)]]
            lines[rows] = np.arange(len(rows))
            doubled = 2 * singles[index.slots[rows]]
            home = index.slots[chosen[0]] // WIDTH // TILE
            for corner in (np.arange(home, home + tiles) % tiles * TILE).tolist():
                products = doubled @ singles[corner * WIDTH : (corner + TILE) * WIDTH].T
                estimates = Estimates(
                    products, corner, lines, lengths, index.slots, scale, index.leaves.spread
                )
                _sift(space, estimates, chosen, partner, gap)

    with threadpool_limits(1, "blas"):  # each of our threads multiplies and sifts its own band
        spread("screening bands of neighbours", screen, bands)


@kernel
def _sift(space: Any, estimates: Estimates, queries: Ints, partner: Ints, gap: Floats) -> None:
    for query in queries:
        best, distance = partner[query], gap[query]
        for leaf in range(
            estimates.corner, estimates.corner + estimates.products.shape[1] // WIDTH
        ):
            if some(space.reach(query, estimates, leaf) < distance):
                best, distance = visit(space, query, leaf, best, distance)
        partner[query], gap[query] = best, distance


def _single_precision(index: Index) -> tuple[NDArray[np.float32], Floats, float]:
    """The slots' rows centred and scaled into float32, their safe lengths, and the way back."""
    values, (low, high) = index.leaves.values, (index.boxes.low[-1], index.boxes.high[-1])
    centre = np.median(values[:: 1 + len(values) // 16], axis=(0, 2))
    exponent = math.frexp((high.max(axis=1) - low.min(axis=1)).max())[1] - 30
    singles = np.empty((len(values) * WIDTH, values.shape[1]), np.float32)
    lengths = np.empty(len(singles))
    _narrow(values, centre, math.ldexp(1.0, min(-exponent, 500)), singles, lengths)
    columns = values.shape[1]
    safe = lengths * (1 - (columns + 8) * 2.0**-23) - columns * 2.0**-90
    return singles, safe, math.ldexp(1.0, 2 * max(exponent, -500))


@kernel
def _narrow(
    values: Floats, centre: Floats, scale: float, singles: NDArray[np.float32], lengths: Floats
) -> None:
    for slot in range(len(singles)):
        length = 0.0
        for k in range(len(centre)):
            value = (values[slot // WIDTH, k, slot % WIDTH] - centre[k]) * scale
            singles[slot, k] = value
            length += value * value
        lengths[slot] = length
