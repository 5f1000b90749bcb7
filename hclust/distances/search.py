"""Many searches at once, on all threads, by whichever way suits the data."""

from functools import partial
from typing import Any

import numpy as np

from hclust.arrays import Floats, Ints
from hclust.compiled.threads import spread
from hclust.distances.descent import descend_all
from hclust.distances.metrics import SQUARES
from hclust.distances.screen import screen_all

#: The screen needs this many columns and queries to repay its set-up.
SCREEN_COLUMNS, SCREEN_QUERIES = 12, 64
#: The number of queries on which a descent is tried first.
PROBES = 8


def search(
    space: Any, queries: Ints, partner: Ints, gap: Floats, owners: Ints | None = None
) -> Floats:
    """Set each query's `partner` and `gap` to its nearest neighbour within the present `gap`.

    Where a query stands for several rows, `owners` gives each row's. Returns a rough cost of each
    search, for one row, in nanoseconds. That is counted, not timed, so it may steer decisions.
    """
    leaves, columns, _ = space.index.leaves.values.shape
    per_block, per_screen = 15 + columns, leaves * (4 + columns / 3)

    def descend(chosen: Ints, partner: Ints, gap: Floats) -> Floats:
        effort = np.empty(len(chosen), np.int64)
        work = partial(descend_all, space, chosen, partner, gap, effort)
        spread("finding neighbours", work, len(chosen), PROBES + 1_000_000 // (leaves * columns))
        return effort * float(per_block)

    squares = space.index.points.metric.formula == SQUARES
    if squares and columns >= SCREEN_COLUMNS and len(queries) >= SCREEN_QUERIES:
        probes = queries[:: 1 + len(queries) // PROBES].copy()
        if descend(probes, partner.copy(), gap.copy()).mean() > per_screen:
            screen_all(
                space, queries, np.arange(len(gap)) if owners is None else owners, partner, gap
            )
            return np.full(len(queries), per_screen)
    return descend(queries, partner, gap)
