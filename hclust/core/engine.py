"""The cluster stage: from what the distances stage made to a tree, along the chosen route."""

import numpy as np

from hclust.arrays import Floats, Ints
from hclust.core import centres
from hclust.core.closest import merge_closest
from hclust.core.clusters import Clusters, alive, links_so_far, singletons
from hclust.core.divisive import split_all
from hclust.core.heap import Ties
from hclust.core.linkages import CODES, COMPLETE, is_reducible
from hclust.core.matrix import matrix_space, working_copy
from hclust.core.members import matrix_between, members_space
from hclust.core.numbering import by_height, linkage_matrix
from hclust.core.rounds import Round, merge_in_rounds
from hclust.distances.points import Cloud, place
from hclust.distances.spanning import Links
from hclust.distances.stage import Neighbours, Pairs, SpanningTree, Start
from hclust.errors import UserError
from hclust.items import Items
from hclust.route import TIE_RULE_ITEMS, Route

#: Rough nanoseconds, in `search`'s terms, that one cell of a matrix costs to fill and merge.
CELL_COST = 8


def merge(items: Items, start: Start, linkage: str, route: Route) -> Floats:
    """SciPy's linkage matrix. `start` is used up."""
    if isinstance(start, SpanningTree):
        links = by_height(start.links)
    elif isinstance(start, Pairs):
        links = _from_pairs(items, start, linkage)
    else:
        assert isinstance(start, Neighbours)
        links = _from_neighbours(items, start, CODES[linkage], route)
    if not np.isfinite(links.height).all():
        raise UserError("the distances are too large for floating point; scale the data down")
    return linkage_matrix(links)


def _ties(items: Items, linkage: int) -> Ties:
    """Few items follow the tie rule, under which distances equal but for rounding are tied."""
    if items.n > TIE_RULE_ITEMS:
        return Ties()
    as_given = items.is_matrix and linkage <= COMPLETE
    angular = items.metric in ("cosine", "pearson", "spearman")
    return Ties(True, 2.0**-52 if as_given else 1e-13, 1e-28 if angular else 5e-324)


def _from_pairs(items: Items, start: Pairs, linkage: str) -> Links:
    given = items.values if start.values is None else start.values
    if not np.isfinite(start.values.max() if start.values is not None else 0):
        raise UserError("the distances are too large for floating point; scale the data down")
    if linkage == "divisive":
        return by_height(split_all(given, items.n))
    values, code = np.empty_like(given) if start.values is None else given, CODES[linkage]
    units, ties, clusters = (
        working_copy(code, given, values),
        _ties(items, code),
        singletons(items.n),
    )
    ties = ties._replace(
        absolute=max(
            5e-324, float(np.ldexp(ties.absolute, -units.exponent)) * (ties.absolute > 1e-30)
        )
    )
    merge_closest(matrix_space(code, values, items.n), clusters, ties)
    heights = units.restore(clusters.links.height)
    return clusters.links._replace(
        height=np.maximum.accumulate(heights) if is_reducible(code) else heights
    )


def _from_neighbours(items: Items, start: Neighbours, linkage: int, route: Route) -> Links:
    cloud, clusters, ties = place(items, start.order), singletons(items.n), _ties(items, linkage)
    if ties.by_node:  # nodes must be the final ones, and no neighbour may be taken on trust
        cloud, order, rows = place(items), np.arange(items.n), start.order
    else:
        order, rows = start.order, np.arange(items.n)
        clusters.partner[:] = clusters.partner_node[:] = start.partner
        clusters.gap[:] = start.gap
    if route.space == "centres":
        links = _on_centres(cloud, clusters, linkage, rows, ties)
    else:
        clusters.gap[:] = np.sqrt(start.gap) if cloud.units.squared else start.gap
        cloud = cloud.rooted()
        links = _on_members(cloud, clusters, linkage, route.matrix_items)
    links = Links(order[links.first], order[links.second], cloud.units.restore(links.height))
    return by_height(links) if is_reducible(linkage) else links


def _on_centres(cloud: Cloud, clusters: Clusters, linkage: int, rows: Ints, ties: Ties) -> Links:
    """Rounds while they merge plenty, if the linkage allows them; then the heap."""
    reducible = is_reducible(linkage)
    means = cloud.points.rows if reducible else cloud.raw
    space = centres.centres_space(linkage, cloud.points, means, clusters, rows, not reducible)
    if reducible:
        space = merge_in_rounds(space, clusters, _is_fruitful, centres.rebuilt)
        space = centres.rebuilt(space._replace(older_only=True), clusters)
    merge_closest(space, clusters, ties, rebuild=centres.rebuilt)
    return clusters.links


def _is_fruitful(last: Round) -> bool:
    return last.merges >= max(32, last.left / 200, last.searches / 40)


def _on_members(cloud: Cloud, clusters: Clusters, linkage: int, matrix_items: int) -> Links:
    """Shrink until a matrix of the rest fits and is the quicker way; then the heap on that."""

    def pays(last: Round) -> bool:
        saved = last.merges * last.left * CELL_COST
        return _is_fruitful(last) and (last.left > matrix_items or saved > last.cost)

    space = members_space(linkage, cloud.points)
    merge_in_rounds(space, clusters, pays, owners=space.owner)
    if len(alive(clusters)) > matrix_items:
        merge_closest(space, clusters, Ties(), until=matrix_items)
    live, early = alive(clusters), links_so_far(clusters)
    if len(live) == 1:
        return early
    rest = singletons(len(live))
    rest.size[:], rest.height[:] = clusters.size[live], clusters.height[live]
    merge_closest(matrix_space(linkage, matrix_between(space, live), len(live)), rest, Ties())
    late = live[rest.links.first], live[rest.links.second], rest.links.height
    return Links(*map(np.append, early, late))  # type: ignore[arg-type]
