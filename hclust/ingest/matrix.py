"""Read a matrix of distances or similarities into condensed distances."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from hclust.arrays import Bools, Floats
from hclust.dataset import Kind, Reading, listing
from hclust.ingest import words
from hclust.ingest.cells import TEXT
from hclust.ingest.decimals import read_numbers
from hclust.ingest.grid import Grid, first_true
from hclust.ingest.squares import ROUNDING, Square, find_square, is_unused
from hclust.ingest.table import Table

ASK = "Set `kind` to `distances`, `similarities` or `features`."


@dataclass(frozen=True)
class Matrix:
    kind: Kind
    names: list[str]
    distances: Floats


def read_matrix(grid: Grid, reading: Reading) -> Matrix | None:
    """The matrix that the grid holds; None if it holds features."""
    if reading.kind == "features":
        return None
    square = find_square(grid, reading) or _from_vector(grid, reading)
    if square is None:
        if reading.kind is None and not grid.source.is_distances:
            return None
        raise _not_square(grid, reading.kind or "distances")
    kind = reading.kind or _infer_kind(grid, square)
    _check_settings(grid, reading)
    grid.source.notices.extend(square.notices)
    if kind == "distances" and square.diagonal in ("one", "other"):
        square = _without_diagonal(grid, square)
    grid.leave_out(
        np.r_[: square.rows.start, square.rows.stop : grid.height], "what is around the matrix"
    )
    pairs = Pairs(grid, _names(grid, square))
    values, layout = _condense(square, pairs)
    grid.notice(f"Read {layout} of {kind} between {len(pairs.names):,} items.")
    distances = 1 - values if kind == "similarities" else values
    if distances.min() >= 0:
        return Matrix(kind, pairs.names, distances)
    negative = distances < -ROUNDING * (1 if kind == "similarities" else distances.max())
    if negative.any():
        rule = "no similarity is over 1" if kind == "similarities" else "no distance is negative"
        raise pairs.error(
            negative, f"is {values[negative.argmax()]:g}, but {rule}. Correct it, or `kind`."
        )
    return Matrix(kind, pairs.names, np.maximum(distances, 0, out=distances))


def check_is_no_matrix(table: Table, values: Floats) -> None:
    """Stop at a table that is a matrix but for a row or a column too few or too many."""
    body, size = table.body, min(values.shape)
    corner = values[:size, :size]
    if size < 3:
        return
    is_hollow = not corner.diagonal().any() and (corner > 0).sum() >= 0.9 * size * (size - 1)
    one_sided = _one_sided_names(table, values.shape[1])
    if one_sided is not None or (is_hollow and np.allclose(corner, corner.T, rtol=0.02, atol=0)):
        odd = f", and {listing(one_sided, 5)} on one side only" if one_sided else ""
        raise body.error(
            f"this looks like a matrix, but it has {body.height:,} rows and {values.shape[1]:,} "
            f"columns of numbers{odd}. Give each item one row and one column, "
            "or set `kind: features`."
        )
    if is_hollow and values.shape == corner.shape:
        body.notice(
            "The numbers are square with a zero diagonal, but far from symmetric, so they are "
            "read as features, not as distances."
        )


def _one_sided_names(table: Table, width: int) -> list[str] | None:
    """If rows and columns mostly have the same names, those that only one side has."""
    first = table.body.take(slice(width + 1), [0])
    rows = first.texts(first.kinds == TEXT).to_pylist()
    if len(rows) < 0.6 * width:
        return None
    columns = [heading for heading in table.headings[1:] if heading]
    shared = set(map(words.fold, rows)) & set(map(words.fold, columns))
    if len(shared) < 0.6 * width:
        return None
    return [name for name in (*rows, *columns) if words.fold(name) not in shared]


@dataclass(frozen=True)
class Pairs:
    """The pairs of a matrix's items, in condensed order, for naming one in an error."""

    grid: Grid
    names: list[str]

    def error(self, wrong: Bools, complaint: str) -> Exception:
        n, position = len(self.names), int(wrong.argmax())
        ends = np.cumsum(np.arange(n - 1, 0, -1))
        first = int(np.searchsorted(ends, position, side="right"))
        second = n - int(ends[first] - position)
        more = f" {wrong.sum() - 1:,} more pairs are like it." if wrong.sum() > 1 else ""
        return self.grid.error(
            f"the value between '{self.names[first]}' and '{self.names[second]}' {complaint}{more}"
        )


def _from_vector(grid: Grid, reading: Reading) -> Square | None:
    """A single row or column as a condensed matrix, such as SciPy's `pdist` returns."""
    n = (1 + math.isqrt(1 + 8 * grid.kinds.size)) // 2
    if min(grid.kinds.shape) > 1 or n * (n - 1) // 2 != grid.kinds.size or not grid.is_number.all():
        return None
    if reading.kind is None:
        if grid.source.has_header is False and n > 3 and grid.numbers.min() >= 0:
            raise grid.error(
                f"the array may be one column, or the distances between {n} items. {ASK}"
            )
        return None
    values = np.full((n, n), np.nan)
    values[~np.tri(n, dtype=bool)] = read_numbers(grid, reading.decimal).ravel()
    return Square(values, None, None, slice(0, grid.height))


def _not_square(grid: Grid, kind: str) -> Exception:
    numbered = grid.take(grid.is_number.any(axis=1))
    inner = numbered.take(columns=slice(1, None))
    if (inner.kinds == TEXT).any():
        cause = inner.name_cell(*first_true(inner.kinds == TEXT))
    else:
        cause = f"its numbers fill {numbered.height:,} rows and {numbered.is_number.any(axis=0).sum():,} columns"
    return grid.error(
        f"a matrix of {kind} is a square or a triangle of numbers, but {cause}. "
        "Correct the matrix, or set `kind: features`."
    )


def _infer_kind(grid: Grid, square: Square) -> Kind:
    if square.diagonal in ("zero", "mixed") or (
        grid.source.is_distances and square.diagonal == "empty"
    ):
        return "distances"
    if square.diagonal != "empty":
        raise grid.error(
            f"this looks like a matrix, but its diagonal is not 0, so it may hold similarities. {ASK}"
        )
    if np.nanmax(square.values) <= 1 and np.nanmin(square.values) >= -1:
        raise grid.error(
            "this is a matrix with an empty diagonal and values within -1 and 1, so it may hold "
            f"distances or similarities. {ASK}"
        )
    return "distances"


def _check_settings(grid: Grid, reading: Reading) -> None:
    for setting in ("label", "columns", "ignore", "ordinal", "weights"):
        if getattr(reading, setting):
            raise grid.error(
                f"`{setting}` applies to columns of features, but this is a matrix. "
                f"Remove `{setting}`, or set `kind: features`."
            )


def _without_diagonal(grid: Grid, square: Square) -> Square:
    """Distances with no zeros on their edge are a triangle whose diagonal was left out."""
    n = len(square.values)
    upper_is_blank, lower_is_blank = np.isnan(square.upper).all(), np.isnan(square.lower).all()
    if square.row_names or square.column_names or not (upper_is_blank or lower_is_blank):
        item = int(np.nanargmax(abs(square.values.diagonal())))
        raise grid.error(
            f"the distance from '{_names(grid, square)[item]}' to itself is "
            f"{square.values[item, item]:g}, not 0. Correct the diagonal, or set `kind: similarities`."
        )
    values = np.full((n + 1, n + 1), np.nan)
    values[1:, :-1] = square.values if upper_is_blank else square.values.T
    grid.notice("The triangle has no zeros, so it is read as one without its diagonal.")
    return Square(values, None, None, square.rows)


def _names(grid: Grid, square: Square) -> list[str]:
    names = square.row_names if square.row_names and all(square.row_names) else square.column_names
    if names is None and square.row_names:
        raise grid.error(
            f"row {square.row_names.index('') + 1} of the matrix has no name. Give it one."
        )
    if names is None:
        grid.notice("The matrix has no names, so its items are numbered from 0.")
        return [str(item) for item in range(len(square.values))]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise grid.error(
            f"more than one item is called {listing(repeated)}. Give each its own name."
        )
    return names


def _condense(square: Square, pairs: Pairs) -> tuple[Floats, str]:
    """One value for each pair, and where they stood."""
    if square.is_symmetric:
        return _complete(square.upper, pairs), "a square matrix"
    upper, lower = square.upper, square.lower
    if not is_unused(upper) and not is_unused(lower):
        return _average(_complete(upper, pairs), _complete(lower, pairs), pairs), "a square matrix"
    if np.isnan(upper).all() or not is_unused(lower):
        return _complete(lower, pairs), "the lower triangle of a matrix"
    return _complete(upper, pairs), "the upper triangle of a matrix"


def _complete(values: Floats, pairs: Pairs) -> Floats:
    wrong = ~np.isfinite(values)
    if wrong.any():
        state = "infinite" if np.isinf(values[wrong.argmax()]) else "missing"
        raise pairs.error(wrong, f"is {state}. Every pair needs a finite number.")
    return values


def _average(upper: Floats, lower: Floats, pairs: Pairs) -> Floats:
    """The mean of the two triangles, if they differ by no more than rounding."""
    gaps = abs(upper - lower)
    largest = max(upper.max(), -upper.min())
    steps = [step for step in map(_last_place, (upper, lower)) if step <= largest / 50]
    wrong = gaps > max([ROUNDING * largest, *steps]) * 1.001
    if wrong.any():
        first = wrong.argmax()
        raise pairs.error(
            wrong,
            f"is {upper[first]:.10g} one way and {lower[first]:.10g} the other, so the matrix is "
            "not symmetric. Make the two agree, or keep one triangle.",
        )
    pairs.grid.notice(
        f"Averaged the two triangles, which differ by rounding, at most {gaps.max():.2g}."
    )
    return np.where(gaps > 0, upper / 2 + lower / 2, upper)


def _last_place(values: Floats) -> float:
    """The last decimal place that the values use, if it is the second to the sixth; else 0."""
    for places in range(7):
        if all((np.round(part, places) == part).all() for part in (values[:100], values)):
            return 10.0**-places if places > 1 else 0
    return 0
