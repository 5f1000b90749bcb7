"""`cut: auto`: the silhouette of each plausible number of clusters, and the choice among them."""

import math
from collections.abc import Iterator

import numpy as np

from hclust.analysis.scores import silhouette
from hclust.arrays import Floats, Ints
from hclust.findings import Curves
from hclust.tree import Tree

#: Every k is tried up to about 2 sqrt(n), within these limits.
USUAL_K, MOST_K = 40, 120
RUNNERS_UP = 3


def stray_size(n: int) -> float:
    """Beside a cluster that holds most of n items, a cluster smaller than this is a stray."""
    return max(2, min(math.sqrt(n), n / 20))


def is_giant(sizes: Ints, n: int) -> bool:
    """Whether one cluster holds most of the items, and all the others are strays."""
    if len(sizes) < 2:
        return False
    second, largest = np.partition(sizes, -2)[-2:]
    return bool(largest > max(n / 2, 4) and second < stray_size(n))


def curves(tree: Tree, places: Ints, weights: Floats, distances: Floats) -> Curves:
    """Score each k on the items at the ascending `places` in leaf order, and pick the best."""
    k = _candidates(tree)
    sizes = [np.diff(_boundaries(tree, count)) for count in k]
    silhouettes = np.fromiter(_silhouettes(tree, k, places, weights, distances), float)
    giant = np.array([is_giant(each, tree.n) for each in sizes], bool)
    merit = np.where(giant, silhouettes - 2, silhouettes)
    ranked = [int(each) for each in k[np.argsort(-merit, kind="stable")]] or [2]
    return Curves(
        k=k,
        silhouette=silhouettes,
        height=tree.heights[tree.n - k],
        largest=np.array([each.max() / tree.n for each in sizes]),
        merit=merit,
        best=ranked[0],
        runners_up=tuple(ranked[1 : 1 + RUNNERS_UP]),
    )


def _candidates(tree: Tree) -> Ints:
    """Every small k, and each k at which two large branches part, however many strays go first."""
    n = tree.n
    limit = min(n - 1, max(5, min(n // 2, USUAL_K), min(2 * math.isqrt(n), MOST_K)))
    smaller = np.minimum(tree.sizes[tree.left], tree.sizes[tree.right])
    partings = 2 + np.flatnonzero(smaller[::-1] >= stray_size(n))[:USUAL_K]
    return np.concatenate([np.arange(2, limit + 1), partings[partings > limit]])


def _boundaries(tree: Tree, k: int) -> Ints:
    """Where in leaf order each of k clusters starts, and then n."""
    return np.sort(np.concatenate([[0, tree.n], tree.starts[tree.right[tree.n - k :]]]))


def _silhouettes(
    tree: Tree, wanted: Ints, places: Ints, weights: Floats, distances: Floats
) -> Iterator[float]:
    """The mean silhouette at each k wanted, from undoing the merges one at a time.

    A cluster's mean distance from an item lies between those of its two parts. So an item's
    nearest other cluster can only come closer, and each split costs one pass over the items.
    """
    totals = np.zeros((len(places) + 1, len(places)))
    for row, weight in enumerate(weights):
        np.add(totals[row], weight * distances[row], out=totals[row + 1])
    mass = np.concatenate([[0], np.cumsum(weights)])
    own, nearest = np.zeros(len(places)), np.full(len(places), np.inf)

    undone = np.arange(tree.n - 2, tree.n - 1 - wanted.max(initial=1), -1)
    left, right = tree.left[undone], tree.right[undone]
    edges = [tree.starts[left], tree.starts[right], tree.starts[right] + tree.sizes[right]]
    splits = np.searchsorted(places, edges).T
    for between in np.split(splits, wanted - 1)[:-1]:
        for low, middle, high in between[(np.diff(between) > 0).all(axis=1)].tolist():
            for start, end in (low, middle), (middle, high):
                sums, size = totals[end] - totals[start], mass[end] - mass[start]
                others = size - weights[start:end] if end - start > 1 else np.nan
                own[start:end] = sums[start:end] / others
                sums[start:end] = np.inf
                np.minimum(nearest, sums / size, out=nearest)
        yield float(silhouette(own, nearest) @ weights / mass[-1])
