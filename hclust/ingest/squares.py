"""Find the square of numbers in a grid that makes it a matrix, with its items' names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from hclust.arrays import Bools, Floats, Ints
from hclust.dataset import Reading
from hclust.ingest import words
from hclust.ingest.cells import EMPTY, TEXT
from hclust.ingest.decimals import read_numbers
from hclust.ingest.grid import Grid
from hclust.ingest.tidy import MARGIN, are_serial, count_up
from hclust.ingest.totals import is_labelled_total

#: Relative to the largest value, what is this small is a rounding error.
ROUNDING = 1e-6


@dataclass(frozen=True)
class Square:
    """One way to read a grid as n x n numbers, NaN where blank."""

    values: Floats
    row_names: list[str] | None
    column_names: list[str] | None
    #: The rows of the grid that it uses, the header included.
    rows: slice
    #: Whether some of its names are numbers, which might have been values.
    is_guess: bool = False

    @cached_property
    def triangles(self) -> tuple[Floats, Floats]:
        """The values above the diagonal, and their mirror images, in condensed order."""
        upper, lower = (
            np.concatenate([side[i, i + 1 :] for i in range(len(side))])
            for side in (self.values, self.values.T)
        )
        return upper, lower

    @cached_property
    def diagonal(self) -> str:
        """`zero`, `one`, `empty`, `mixed` for zeros and blanks, or `other`."""
        diagonal = self.values.diagonal()
        blank = np.isnan(diagonal)
        if blank.all():
            return "empty"
        scale = np.fmax.reduce(abs(self.values[[0, -1]]), axis=None, initial=0)
        if (abs(diagonal[~blank]) <= ROUNDING * scale).all():
            return "mixed" if blank.any() else "zero"
        return "one" if (abs(diagonal - 1) <= ROUNDING).all() else "other"

    @property
    def has_same_names(self) -> bool:
        if not self.row_names or not self.column_names:
            return False
        return _folded(self.row_names) == _folded(self.column_names)


def find_square(grid: Grid, reading: Reading) -> Square | None:
    """The most convincing reading of the grid as a matrix, if there is any."""
    if abs(grid.height - grid.width) > MARGIN or not grid.is_number.any():
        return None
    is_declared = reading.kind is not None or grid.source.is_distances
    order = ("zero", "one", "empty", "mixed", "other")
    squares = sorted(_candidates(grid, reading), key=lambda square: order.index(square.diagonal))
    found = next((square for square in squares if _is_matrix(square)), None)
    return found or next(
        (square for square in squares if is_declared and not square.is_guess), None
    )


def is_unused(triangle: Floats) -> bool:
    """Whether a triangle is all blanks and zeros."""
    return not (np.nan_to_num(triangle[:100]).any() or np.nan_to_num(triangle).any())


def _is_matrix(square: Square) -> bool:
    """Whether it has the same names both ways, fills one triangle, or is mostly symmetric."""
    if square.has_same_names:
        return True
    is_hollow = square.diagonal in ("zero", "empty", "mixed")
    if not is_hollow and (len(square.values) < 3 or (square.is_guess and square.diagonal != "one")):
        return False
    upper, lower = square.triangles
    if np.array_equal(upper, lower) or is_unused(upper) or is_unused(lower):
        return True
    telling = ((upper != 0) | (lower != 0)) & ~np.isnan(upper) & ~np.isnan(lower)
    agrees = np.isclose(upper[telling], lower[telling], rtol=0.02, atol=0)
    return bool(agrees.size and agrees.mean() >= (1 if square.diagonal == "other" else 0.5))


def _candidates(grid: Grid, reading: Reading) -> Iterator[Square]:
    """Try the longest run of rows of numbers, with and without names, give or take a row."""
    is_text, numbered = grid.kinds == TEXT, grid.is_number.any(axis=1)
    labels = 2 * np.count_nonzero(is_text[numbered], axis=0) > numbered.sum()
    first_too = labels | (np.arange(grid.width) == 0)
    may_guess = grid.source.has_header is not False
    for named in [first_too, labels] if may_guess and not labels.any() else [labels]:
        is_clean = ~(is_text & ~named).any(axis=1)
        top, bottom = _longest_run(is_clean & numbered & ~_is_summary(grid))
        for above, below in product((-1, 0, 1), (0, 1)):
            rows = slice(top - above, bottom + below)
            if rows.start < 0 or rows.stop > grid.height or not is_clean[rows].all():
                continue
            if above < 0 and (not may_guess or reading.header == 0):
                continue
            square = _cut(grid, rows, named, has_numeric_header=above < 0, reading=reading)
            if square is not None and _leaves_only_notes(grid, square.rows):
                yield square


def _is_summary(grid: Grid) -> Bools:
    """The totals at the foot."""
    return np.logical_and.accumulate(is_labelled_total(grid)[::-1])[::-1]


def _longest_run(chosen: Bools) -> tuple[int, int]:
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2)
    return max(edges.tolist(), key=lambda run: run[1] - run[0], default=(0, 0))


def _leaves_only_notes(grid: Grid, used: slice) -> bool:
    outside = np.r_[: used.start, used.stop : grid.height]
    kinds = grid.kinds[outside]
    numbers, texts = (kinds > TEXT).sum(axis=1), (kinds == TEXT).sum(axis=1)
    return bool(((numbers <= texts) | _is_summary(grid)[outside]).all())


def _cut(
    grid: Grid, rows: slice, named: Bools, has_numeric_header: bool, reading: Reading
) -> Square | None:
    n = rows.stop - rows.start
    columns = np.flatnonzero(grid.kinds[rows].any(axis=0) & ~named)
    if n < 2 or len(columns) not in (n - 1, n):
        return None
    block = grid.take(rows, columns)
    if not _is_full_or_triangle(block.kinds != EMPTY, block.is_number):
        return None
    header = rows.start - 1 if has_numeric_header else _find_header(grid, rows.start, n)
    if has_numeric_header and not _are_names(grid.take([header], ~named)):
        return None
    is_guess = has_numeric_header
    if named.any():
        first = grid.take(rows, [int(named.argmax())])
        is_guess |= bool(first.is_number.all())
        if not _are_names(first) or (has_numeric_header and grid.is_number[header, named].any()):
            return None
    used = slice(rows.start if header is None else header, rows.stop)
    column_names = (
        None
        if header is None
        else [
            t
            for t in grid.take([header], ~named | (grid.source.separator == " ")).row_texts(0)
            if t
        ][-n:]
    )
    options = [
        [t or "" for t in grid.take(rows).column_texts(c).to_pylist()]
        for c in np.flatnonzero(named)[:5]
    ]
    row_names = next(
        (names for names in options if _folded(names) == _folded(column_names or [])),
        options[0] if options else None,
    )
    if column_names is not None and len(column_names) != n:
        column_names = None
    square = Square(
        _place(read_numbers(block, reading.decimal)), row_names, column_names, used, is_guess
    )
    if (
        has_numeric_header
        and square.diagonal == "empty"
        and not (grid.kinds[rows][:, named] == TEXT).any()
    ):
        if not count_up(grid.numbers[header, grid.is_number[header]]):
            return None
    return _align(square)


def _is_full_or_triangle(filled: Bools, is_number: Bools) -> bool:
    """A block that is one column short can only be a triangle without its diagonal."""
    n, width = filled.shape
    if width == n:
        return True
    is_end_bare = not is_number[0].any() or not is_number[-1].any()
    return is_end_bare and np.count_nonzero(is_number) <= n * width // 2


def _find_header(grid: Grid, top: int, n: int) -> int | None:
    """The nearest row above that has a name for each column."""
    rows = range(top - 1, max(top - 4, -1), -1)
    worded = (row for row in rows if (grid.kinds[row] == TEXT).any())
    return next((row for row in worded if np.count_nonzero(grid.kinds[row]) >= n), None)


def _are_names(line: Grid) -> bool:
    """Whether a row or column has words, or else whole numbers that all differ."""
    return bool((line.kinds == TEXT).any()) or are_serial(line.numbers[line.kinds != EMPTY])


def _place(numbers: Floats) -> Floats:
    """Put a ragged or trimmed triangle where it belongs in a square."""
    n, width = numbers.shape
    present = ~np.isnan(numbers[[0, 1, -1]])
    ends_early = not present[1, -1] and not present[2, 1:].any() and present[0, -1]
    if width == n and not (ends_early and present[2, 0]):
        return numbers
    square = np.full((n, n), np.nan)
    if ends_early and np.isnan(numbers[:, ::-1][np.tri(n, width, -1, dtype=bool)]).all():
        for row in range(width):  # an upper triangle, its rows flush left
            square[row, n - width + row :] = numbers[row, : width - row]
    elif present[0].any():
        square[:, n - width :] = numbers
    else:
        square[:, :width] = numbers
    return square


def _align(square: Square) -> Square:
    """Put the columns in the order of the rows; restore the item that R leaves off each side."""
    rows, columns = square.row_names, square.column_names
    if not rows or not columns or rows == columns:
        return square
    n = len(rows)
    if square.has_same_names:
        place = {words.fold(name): position for position, name in enumerate(columns)}
        order: Ints = np.array([place[words.fold(name)] for name in rows])
        return replace(square, values=square.values[:, order], column_names=rows)
    values = np.full((n + 1, n + 1), np.nan)
    if columns[1:] == rows[:-1]:
        names, values[1:, :-1] = [columns[0], *rows], square.values
    elif columns[:-1] == rows[1:]:
        names, values[:-1, 1:] = [rows[0], *columns], square.values
    else:
        return square
    whole = replace(square, values=values, row_names=names, column_names=names)
    return whole if whole.diagonal == "empty" else square


def _folded(names: list[str]) -> list[str]:
    return sorted(map(words.fold, names))
