"""Clear away what surrounds both tables and matrices: empty space, remarks and side notes."""

import numpy as np

from hclust.arrays import Floats
from hclust.dataset import Reading
from hclust.ingest import arrow, words
from hclust.ingest.cells import EMPTY, TEXT
from hclust.ingest.grid import Grid

#: Titles and notes are looked for this many rows from the top and the bottom.
MARGIN = 200


def tidy(grid: Grid, reading: Reading) -> Grid:
    """The cells that may belong to the table or matrix, with no empty row or column."""
    if grid.source.has_header is None:
        grid = grid.take(grid.kinds.any(axis=1))
    if not grid.kinds.size:
        raise grid.error("there is nothing in it: it is empty.")
    if grid.source.has_header is not None:
        return grid
    if reading.header:
        grid = _start_at(grid, reading.header)
    grid = _drop_count(_drop_remarks(grid))
    grid = _drop_side_notes(_align_short_header(grid))
    return grid.take(grid.kinds.any(axis=1), grid.kinds.any(axis=0))


def are_serial(numbers: Floats) -> bool:
    """Whether these are whole numbers that all differ."""
    if not (numbers == np.round(numbers)).all():
        return False
    return bool((numbers[1:] > numbers[:-1]).all()) or len(np.unique(numbers)) == len(numbers)


def count_up(numbers: Floats) -> bool:
    """Whether these are 0, 1, 2, ... or 1, 2, 3, ..."""
    return numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def _start_at(grid: Grid, header: int) -> Grid:
    if header - 1 not in grid.rows:
        raise grid.error(f"`header` is {header}, but that row is empty. Name the right row.")
    return grid.leave_out(grid.rows < header - 1, "what is above the header")


def _drop_remarks(grid: Grid) -> Grid:
    """Drop comments, code fences, and lines such as `Exported: today`, but not `# x y`."""
    positions = np.arange(grid.height)
    rows = np.flatnonzero((positions < MARGIN) | (positions >= grid.height - MARGIN))
    margins = grid.take(rows)
    openings = margins.first_texts()
    numbers, texts = margins.is_number.sum(axis=1), (margins.kinds == TEXT).sum(axis=1)
    is_key = arrow.matches(openings, r"[^:]*\D:") & ((numbers < 2) | (texts > 1))
    is_remark = arrow.matches(openings, r"(?s)(#(\s.*)?|##.*|//.*|```.*|%\s.*)")
    if is_key[numbers > 0].sum() < 0.6 * (numbers > 0).sum() or not numbers.any():
        is_remark |= is_key
    if is_remark.all():
        return grid
    top = int(is_remark.argmin())
    filled = (margins.kinds != EMPTY).sum(axis=1)
    if top and numbers[top] and not numbers[top - 1] and rows[top] == top:
        is_marked = margins.row_texts(top - 1)[0] == "#" and filled[top - 1] == filled[top] + 1
        if is_marked:
            grid = grid.shift_row(top - 1, -1)
        is_remark[top - 1] = not (is_marked or filled[top - 1] == filled[top] > 1)
    return grid.leave_out(rows[is_remark], "remarks")


def _drop_count(grid: Grid) -> Grid:
    """Drop a first row that only counts the rows below it, and perhaps their numbers."""
    if grid.height < 3:
        return grid
    counts = grid.numbers[0, grid.kinds[0] != EMPTY].tolist()
    filled = (grid.kinds[1:MARGIN] != EMPTY).sum(axis=1)
    is_triangle = filled[0] == len(counts) + 1 and filled[1] == len(counts) + 2
    expected = [grid.height - 1, grid.is_number[1].sum()]
    if counts in (expected[:1], expected) and filled.max() > len(counts):
        is_named = grid.kinds[1, 0] == TEXT
        if is_named or not is_triangle:
            return grid.leave_out([0], "the count of rows")
    return grid


def _align_short_header(grid: Grid) -> Grid:
    """R writes no heading over row names, so its header is one cell short. Move it right."""
    if grid.source.lengths is None or grid.source.is_distances:
        return grid
    head = grid.take(slice(MARGIN))
    lengths = grid.source.lengths[head.rows]
    usual = len(lengths) and int(np.bincount(lengths[1:], minlength=1).argmax())
    top = int((lengths == usual).argmax())
    if not top or lengths[top - 1] != usual - 1 or (lengths[top:] == usual).mean() <= 0.5:
        return grid
    body = head.take((lengths == usual) & (np.arange(head.height) >= top))
    names, row_names = head.kinds[top - 1, : usual - 1], body.numbers[:, 0]
    is_worded = body.kinds[:, 0] == TEXT
    is_header = (names == TEXT).all() or (names[0] > TEXT and is_worded.all())
    is_data = body.is_number[0].any() or (usual > 2 and not body.is_number.any())
    has_names = is_worded.any() or are_serial(row_names)
    names_them = words.heads_names(head.row_texts(top - 1)[0]) and not count_up(row_names)
    if is_header and is_data and has_names and body.kinds[:, usual - 1].any() and not names_them:
        grid.notice("The header is one name short, as R writes it, so column 1 holds row names.")
        return grid.shift_row(top - 1, 1)
    return grid


def _drop_side_notes(grid: Grid) -> Grid:
    """Drop what lies beyond an empty column, unless it runs down the same rows as the numbers."""
    used = np.flatnonzero(grid.kinds.any(axis=0))
    bands = np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)
    if len(bands) == 1:
        return grid
    parts = [grid.take(columns=band) for band in bands]
    main = max(parts, key=lambda part: (part.is_number.sum(), np.count_nonzero(part.kinds)))
    main_rows = main.kinds.any(axis=1)
    first, last = np.flatnonzero(main_rows)[[0, -1]]
    kept = np.zeros(grid.width, bool)
    for band, part in zip(bands, parts, strict=True):
        rows = part.kinds.any(axis=1)
        shared = (rows & main_rows).sum()
        # Names at the left may have a title above them and notes below.
        beyond = 0 if band[0] == used[0] else rows[:first].sum() + rows[last + 1 :].sum()
        kept[band] = shared >= 0.6 * main_rows.sum() and beyond <= 0.1 * shared
        if not kept[band[0]]:
            grid.notice(
                f"Left out the notes beside the table, from {part.name_column(0)}: "
                f"{part.name_rows([int(rows.argmax())])}."
            )
    return grid.take(columns=kept)
