"""Find the rows that sum up other rows, so that they are never clustered as items."""

import numpy as np

from hclust.arrays import Bools, Floats
from hclust.errors import UserError
from hclust.ingest import arrow, words
from hclust.ingest.cells import EMPTY, TEXT
from hclust.ingest.decimals import read_numbers
from hclust.ingest.grid import Grid

#: Totals are checked against this many number columns.
COLUMNS_CHECKED = 20


def drop_totals(body: Grid, decimal: str | None) -> Grid:
    """Drop totals and means. At the foot, a label or a sum will do; above, it takes both."""
    if body.height < 2 or body.source.has_header is False:
        return body
    is_total, is_likely, is_possible = _labels(body)
    foot = body.height
    while foot and is_possible[foot - 1]:
        foot -= 1
    if not is_likely[:foot].any():  # else `Average` may be a category
        # `Mean` vouches for a `Max` below it, but not for one above: Max is a name.
        is_total[foot:] |= np.logical_or.accumulate(is_likely[foot:])
    values = _numbers(body, decimal)
    start = 0
    for row in np.flatnonzero(is_possible).tolist():
        is_total[row] = is_total[row] or _sums_up(values, row, start, is_possible)
        start = row + 1 if is_total[row] else start
    is_total[-1] = is_total[-1] or _is_unlabelled_sum(body, values, is_total)
    return body.leave_out(is_total, "totals and summaries")


def is_labelled_total(grid: Grid) -> Bools:
    """Which rows are called a total or a mean."""
    return _labels(grid)[1]


def _labels(body: Grid) -> tuple[Bools, Bools, Bools]:
    """Which rows open with a word that surely, at least likely, or at least possibly is a total."""
    sure, likely, possible = np.zeros((3, body.height), bool)
    rows, labels = body.opening_words()
    any_total = "|".join((words.SURE_TOTAL, words.LIKELY_TOTAL, words.MAYBE_TOTAL))
    found = arrow.matches(labels, any_total)
    rows, labels = rows[found], arrow.select(labels, found)
    possible[rows] = True
    sure[rows] = arrow.matches(labels, words.SURE_TOTAL)
    likely[rows] = sure[rows] | arrow.matches(labels, words.LIKELY_TOTAL)
    last_words = body.take([body.height - 1], body.kinds[-1] == TEXT).texts()
    if len(last_words) == 1 and arrow.matches(last_words, words.PLAIN_TOTAL)[0]:
        likely[-1] = possible[-1] = True  # the names are not in the first column
    return sure, likely, possible


def _numbers(body: Grid, decimal: str | None) -> Floats:
    """Some columns that are numbers in the last row. Doubts about them are for a later step."""
    columns = np.flatnonzero(body.is_number[-1])[:COLUMNS_CHECKED]
    try:
        return read_numbers(body.take(columns=columns).silenced(), decimal)
    except UserError:
        return body.numbers[:, columns]


def _sums_up(values: Floats, row: int, start: int, is_labelled: Bools) -> bool:
    """Whether a row sums up the rows since the last total, or at either end, all the others."""
    spans = [slice(start, row)] if row - start > 1 else []
    if row == 0 or (row >= len(values) - 10 and is_labelled[row:].all()):
        spans.append(slice(None))
    for span in spans:
        others = values[span][~is_labelled[span]]
        agrees = _agreeing(values[row], others) & (values[row] != 0)
        if len(others) > 1 and agrees.sum() > np.isfinite(values[row]).sum() / 2:
            return True
    return False


def _is_unlabelled_sum(body: Grid, values: Floats, is_total: Bools) -> bool:
    """Whether the last row is the sum of the others, in more columns than chance allows."""
    others = values[:-1][~is_total[:-1]] if is_total.any() else values[:-1]
    agrees = _agreeing(values[-1], others)
    if not agrees.any():
        return False
    terms = np.count_nonzero(others[:, agrees] > 0, axis=0)
    is_nameless = (body.kinds[-1, 0] == EMPTY) and body.kinds[:-1, 0].all()
    if is_nameless:
        return bool(agrees.mean() >= 0.5 and terms.max() >= 2)
    is_doubling = np.allclose(values[-1], 2 * others[-1], rtol=0.01, atol=0)
    if not agrees.all() or len(set(values[-1].tolist())) < 2 or is_doubling:
        return False
    return bool((terms - 2).clip(0).sum() >= 4)


def _agreeing(total: Floats, others: Floats) -> Bools:
    """The columns where a value is the sum of the others, give or take their rounding."""
    sums = np.einsum("ij->j", others)
    sums = np.nansum(others, axis=0) if np.isnan(sums).any() else sums
    return np.isfinite(total) & (abs(total - sums) <= 1e-3 * abs(total))
