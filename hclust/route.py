"""Which way the engine takes: from the data's shape and the settings, never from free memory."""

import math
import re
from dataclasses import dataclass

from hclust.errors import UserError
from hclust.methods import CENTRE_LINKAGES, PRECOMPUTED

#: Up to this many items, the lowest pair of nodes wins a tie.
TIE_RULE_ITEMS = 1000
DIVISIVE_ITEMS = 15_000
#: Metrics that are squared lengths, so that a mean distance follows from centres and spreads.
_SQUARED = ("sqeuclidean", "cosine", "pearson", "spearman")
_UNITS = {"": 0, "k": 1, "m": 2, "g": 3, "t": 4}


@dataclass(frozen=True)
class Route:
    #: What the distances stage makes: "matrix", "neighbours" or "spanning-tree".
    start: str
    #: What the core keeps of a cluster: "matrix", "centres", "members" or "nothing".
    space: str
    description: str
    #: Estimates of the most bytes, and the most seconds on two cores, that it takes.
    memory: int
    seconds: float
    #: On members: the most clusters whose matrix may be made.
    matrix_items: int = 0


def follows_tie_rule(n: int) -> bool:
    return n <= TIE_RULE_ITEMS


def choose(n: int, dimensions: int, metric: str, linkage: str, memory: int) -> Route:
    """The route for n items, which is refused if it needs more than `memory` bytes."""
    if linkage == "divisive" and n > DIVISIVE_ITEMS:
        raise UserError(
            f"divisive linkage takes at most {DIVISIVE_ITEMS:,} items, and there are {n:,}; "
            "use ward or average linkage, or a sample"
        )
    route = _route(n, dimensions, metric, linkage, memory)
    if route.memory > memory:
        raise UserError(
            f"{linkage} linkage of {n:,} items needs {format_memory(route.memory)}, but memory is "
            f"{format_memory(memory)}. Raise memory, or {_alternatives(route, metric)}"
        )
    return route


def _route(n: int, dimensions: int, metric: str, linkage: str, memory: int) -> Route:
    shortlist = 0 if dimensions <= 10 else 250
    rows = n * (dimensions * (38 if metric in _SQUARED[1:] else 30) + 300 + shortlist)
    matrix, all_pairs = 4 * n * n, n * n * (dimensions + 8) / 4e10
    searches = n * 1e-5 * 2 ** (dimensions / 2) if dimensions <= 10 else 4 * all_pairs
    by_centres = linkage in CENTRE_LINKAGES and metric not in ("euclidean", PRECOMPUTED)
    if linkage == "divisive":
        return Route(
            "matrix", "matrix", "matrix, split top-down", rows + 3 * matrix, 500 * all_pairs
        )
    if linkage == "single" and not follows_tie_rule(n):
        seconds = all_pairs * 10 if metric == PRECOMPUTED else searches
        return Route("spanning-tree", "nothing", "minimum spanning tree", rows, seconds)
    if metric == PRECOMPUTED or (follows_tie_rule(n) and not by_centres):
        return Route("matrix", "matrix", "matrix, heap", rows + matrix, all_pairs + n * n * 5e-9)
    if linkage in CENTRE_LINKAGES:
        return Route("neighbours", "centres", "index of centres, heap", rows, searches)
    if linkage == "ward" or (linkage != "complete" and metric in _SQUARED):
        return Route("neighbours", "centres", "index of centres, rounds, then heap", rows, searches)
    # Searching by members grows slow with the clusters, and sooner in many dimensions.
    fewest = n // (40 if dimensions <= 8 or all_pairs < 1 else 4)
    fitting = min(n, max(fewest, math.isqrt(int(max(memory - rows, 0) * 0.85) // 4)))
    description = "index of members, rounds, then matrix, heap"
    needed = rows + 4 * fitting * fitting
    return Route("neighbours", "members", description, needed, searches + 2 * all_pairs, fitting)


def _alternatives(route: Route, metric: str) -> str:
    if route.space in ("centres", "nothing"):
        return "use fewer items or columns"
    if metric == PRECOMPUTED:
        return "use single linkage, or cluster the features that the matrix came from"
    return (
        "use a method that needs no matrix: ward, centroid, median, single, or average with cosine"
    )


def parse_memory(amount: str | int) -> int:
    """Bytes, from a number of them or from text such as 4GB, 500 MB or 1.5GiB."""
    found = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*(?:([kmgt])(i?))?b?\s*", str(amount).lower())
    size = found and int(float(found[1]) * (1024 if found[3] else 1000) ** _UNITS[found[2] or ""])
    if not size:
        raise UserError(f"memory must be an amount such as 4GB or 500MB, not {amount!r}")
    return size


def format_memory(size: int) -> str:
    power = min(4, (len(str(size)) - 1) // 3)
    return f"{size / 1000**power:.3g} {('B', 'kB', 'MB', 'GB', 'TB')[power]}"
