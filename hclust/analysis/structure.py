"""Whether the items fall into groups at all.

Noise has one peak: cut out any convex part of a uniform or Gaussian cloud, look at it from any
side, and it never thins out in the middle. So half of the items propose where to look, and the
other half, which had no say, are searched for a valley. The test uses distances only, and does
not depend on the run's linkage.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations

import numpy as np

from hclust.arrays import Floats, Ints
from hclust.findings import Structure
from hclust.tree import Tree

FEWEST_ITEMS = 12
#: How many of the top splits of a Ward tree are looked across, and with how many bins.
SPLITS, BINS = 15, 24
#: A valley counts if it is this many standard errors below the peaks on both sides.
CLEAR = 3.5
#: These metrics are already squares of a Euclidean distance.
SQUARED = ("sqeuclidean", "cosine", "pearson", "spearman", "hamming")


def judge_structure(
    distances: Floats,
    weights: Floats,
    metric: str,
    ward: Callable[[Floats], Tree],
    rng: np.random.Generator,
) -> Structure:
    """Judge a sample from its square matrix. `ward` builds a tree from condensed distances."""
    if len(weights) < FEWEST_ITEMS:
        return Structure(None, f"With {len(weights)} items, groups cannot be told from chance.")
    depth = valley_depth(distances, weights, metric, ward, rng)
    if depth >= CLEAR:
        return Structure(True, "The data has clear structure.")
    return Structure(False, "The data has no clear structure.")


def valley_depth(distances, weights, metric, ward, rng):
    fair = np.flatnonzero(rng.random(len(weights)) * np.median(weights) < weights)
    squares = distances if metric in SQUARED else distances**2
    depths = []
    for _ in range(2 if len(fair) > 500 else 4):
        first, second = np.array_split(rng.permutation(fair), 2)
        among = squares[first].take(first, 1)
        tree = ward(np.sqrt(among[~np.tri(len(first), dtype=bool)]))
        views = list(_views(tree, among, squares[first].take(second, 1)))
        depths.append(max((_deepest_valley(view) for view in views), default=0.0))
    return max(depths)


def _views(tree: Tree, among: Floats, across: Floats) -> Iterator[Floats]:
    reached = {2 * tree.n - 2: np.arange(across.shape[1])}
    for row in range(tree.n - 2, -1, -1)[:SPLITS]:
        held = reached.pop(tree.n + row)
        a, b = tree.members(tree.left[row]), tree.members(tree.right[row])
        sides = np.zeros((2, tree.n))
        sides[0, a], sides[1, b] = 1 / len(a), 1 / len(b)
        inner = sides @ among @ sides.T
        to = (sides @ across)[:, held] - np.diag(inner)[:, None] / 2
        gap = inner[0, 1] - np.trace(inner) / 2
        along = (to[0] - to[1]) / (2 * gap) if gap > 0 else np.zeros(len(held))
        reached[tree.left[row]], reached[tree.right[row]] = held[along <= 0], held[along > 0]
        if len(held) >= 6:
            yield along


@cache
def _windows() -> Ints:
    return np.array(list(combinations(range(BINS + 1), 3))).T


def _deepest_valley(along: Floats) -> float:
    along = along[np.abs(along) < 1.5]
    if len(along) < 6:
        return 0.0
    counts = np.histogram(along, BINS)[0]
    rises = [_rise(counts), _rise(counts[::-1])[::-1, ::-1].T]
    return float(np.sqrt(np.minimum(*rises).max()))


def _rise(counts):
    outer, start, end = _windows()
    below = np.concatenate([[0], np.cumsum(counts)])
    peak, valley = below[start] - below[outer], below[end] - below[start]
    expected = (peak + valley) * (start - outer) / (end - outer)
    with np.errstate(all="ignore"):
        deviance = peak * np.log(peak / expected)
        deviance += valley * np.log(np.maximum(valley, 1) / (peak + valley - expected))
    best = np.zeros((BINS + 1, BINS + 1))
    np.maximum.at(best, (start, end), np.where(peak > expected, 2 * deviance, 0))
    return best
