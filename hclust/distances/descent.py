"""Finding a nearest neighbour by walking down the index, nearest box first.

A search runs over a `space`, which says what is sought. It has an `index`, and two methods:

- `reach(query, source, block)`: for each lane, a lower bound on the distance from the query to
  whatever is there, or infinity if that is not eligible;
- `settle(query, row, bound, limit)`: for a row whose bound is under `limit`, the cluster that it
  stands for, and the true distance to that (or anything from `limit` up).
"""

import math
from typing import Any

from hclust.arrays import Floats, Ints
from hclust.compiled.jit import inline, kernel
from hclust.compiled.lanes import WIDTH, first, least, only, scratch, some, where

_BITS = WIDTH.bit_length() - 1


@kernel
def descend_all(
    space: Any, queries: Ints, partner: Ints, gap: Floats, effort: Ints, start: int, stop: int
) -> None:
    for i in range(start, stop):
        query = queries[i]
        partner[query], gap[query], effort[i] = descend(space, query, gap[query])


@inline
def descend(space: Any, query: int, gap: float) -> tuple[int, float, int]:
    """The nearest cluster within `gap` (or -1), its distance, and the number of blocks read.

    Of equal bounds, the one that follows the query's own goes first. That finds a near neighbour
    early, and keeps duplicates from all choosing the same one.
    """
    boxes, home = space.index.boxes, space.index.slots[query]
    top = level = len(boxes.levels) - 2
    pending, block, partner, effort = scratch(), 0, -1, 1
    pending[top] = space.reach(query, boxes, boxes.levels[top])
    while level <= top:
        bounds = pending[level]
        if not some(bounds < gap):
            level, block = level + 1, block >> _BITS
            continue
        lane = first(bounds == least(bounds), home >> (_BITS * level))
        pending[level] = where(only(lane), math.inf, bounds)
        child, effort = block * WIDTH + lane, effort + 1
        if level == 1:
            partner, gap = visit(space, query, child, partner, gap)
        else:
            level, block = level - 1, child
            pending[level] = space.reach(query, boxes, boxes.levels[level] + block)
    return partner, gap, effort


@inline
def visit(space: Any, query: int, leaf: int, partner: int, gap: float) -> tuple[int, float]:
    """Improve on the best neighbour so far with the rows of one leaf."""
    bounds = space.reach(query, space.index.leaves, leaf)
    while some(bounds < gap):
        bound = least(bounds)
        lane = first(bounds == bound, space.index.slots[query])
        other, distance = space.settle(query, space.index.rows[leaf * WIDTH + lane], bound, gap)
        if distance < gap:
            partner, gap = other, distance
        bounds = where(only(lane), math.inf, bounds)
    return partner, gap
