"""Find the row that names a table's columns, and the row where its items start."""

from dataclasses import dataclass

import numpy as np

from hclust.arrays import Bools, Floats, Ints
from hclust.dataset import Reading
from hclust.ingest import words
from hclust.ingest.cells import EMPTY, TEXT
from hclust.ingest.grid import Grid
from hclust.ingest.tidy import MARGIN, are_serial


@dataclass(frozen=True)
class Census:
    """What each of some rows holds in the number columns."""

    grid: Grid
    is_numeric: Bools
    numbers: Ints
    texts: Ints
    #: Whether the row fills enough columns to be part of the table, unlike a title or a note.
    is_wide: Bools

    @classmethod
    def of(cls, grid: Grid) -> "Census":
        is_text, is_number = grid.kinds == TEXT, grid.is_number
        numbered = is_number.any(axis=1)
        down = np.count_nonzero(is_number, axis=0)
        is_numeric = (down > 0) & (down >= np.count_nonzero(is_text[numbered], axis=0))
        filled = np.count_nonzero(grid.kinds, axis=1)
        ranked = np.sort(filled[numbered] if numbered.any() else filled)
        usual = ranked[len(ranked) // 2]
        is_wide = (filled >= usual) | ((filled > usual / 2) & (filled > 2))
        across = (np.count_nonzero(cells & is_numeric, axis=1) for cells in (is_number, is_text))
        return cls(grid, is_numeric, *across, is_wide)

    def words_in(self, row: int, numeric: bool) -> list[str]:
        """A row's text cells, in the number columns or in the others."""
        chosen = (self.grid.kinds[row] == TEXT) & (self.is_numeric == numeric)
        return self.grid.take([row], chosen).row_texts(0)


def find_header(grid: Grid, reading: Reading) -> tuple[int | None, int]:
    """The positions of the header, if there is one, and of the first item."""
    if grid.source.has_header is not None and not grid.is_transposed:
        return (0, 1) if grid.source.has_header else (None, 0)
    census = Census.of(grid.take(slice(MARGIN)))
    given = None if grid.is_transposed else reading.header
    if given == 0 or grid.source.has_header is False:
        return None, _first_item(census)
    header = 0 if given else _infer_header(census, reading)
    if header is None:
        return None, _first_item(census)
    start = header + 1
    while start < census.grid.height - 1 and _is_subheading(census, start):
        start += 1
    return header, start


def _first_full_item(census: Census) -> int:
    """The first wide row that is mostly numbers; in a table of words, the third wide row."""
    is_item = census.is_wide & (census.numbers > census.texts)
    if is_item.any():
        return int(is_item.argmax())
    return min(int(census.is_wide.argmax()) + 2, census.grid.height)


def _first_item(census: Census) -> int:
    """In a table with no header: the first full item, or any sparse ones just above it."""
    if not census.numbers.any():
        return int(census.is_wide.argmax())
    start = min(_first_full_item(census), census.grid.height - 1)
    follows_gap = census.grid.follows_gap()
    has_no_text = ~(census.grid.kinds == TEXT).any(axis=1)
    is_item = has_no_text | ((census.numbers > 0) & (census.is_wide | (census.texts == 0)))
    while start and is_item[start - 1] and (census.is_wide[start - 1] or not follows_gap[start]):
        start -= 1
    return start


def _infer_header(census: Census, reading: Reading) -> int | None:
    anchor, columns = _first_full_item(census), census.is_numeric.sum()
    above = [row for row in range(anchor) if _may_be_header(census, row)]
    is_covered = any(census.texts[row] + census.numbers[row] == columns for row in above)
    if (
        not is_covered
        and anchor < census.grid.height
        and _numbers_are_names(census, anchor, reading)
    ):
        return anchor
    above = above[:1] + [row for row in above[1:] if not _is_units(census.words_in(row, True))]
    if len(above) < 2:
        return above[0] if above else None
    paragraphs = np.cumsum(census.grid.follows_gap())
    return max(above, key=lambda row: (*_merit(census, row), paragraphs[row], -row))


def _may_be_header(census: Census, row: int) -> bool:
    columns = census.is_numeric.sum()
    if not columns:
        return bool(census.is_wide[row])
    numbers = census.grid.numbers[row, census.grid.is_number[row]]
    spans = census.texts[row] and (census.is_wide[row] or 2 * census.texts[row] > columns)
    return bool(spans) and (are_serial(numbers) or (len(numbers) > 2 and _are_ordered(numbers)))


def _merit(census: Census, row: int) -> tuple[int, bool]:
    """How many columns a row names apart, less any that it overhangs; and if one reads `id`."""
    grid, texts = census.grid, census.grid.row_texts(row)
    in_table = grid.kinds[_first_full_item(census) - 1 :][1:].any(axis=0) | census.is_numeric
    counted = census.is_numeric if census.is_numeric.any() else np.arange(grid.width) > 0
    names = {texts[column] for column in np.flatnonzero(counted)} - {""}
    overhang = np.count_nonzero(grid.kinds[row, ~in_table]) if grid.source.separator == " " else 0
    return len(names) - int(overhang), any(map(words.heads_names, texts[:3]))


def _numbers_are_names(census: Census, row: int, reading: Reading) -> bool:
    """Whether a first row of numbers names its columns, as years and wavelengths do."""
    grid = census.grid
    below = grid.take(np.flatnonzero(census.is_wide[row + 1 :]) + row + 1)
    names = grid.numbers[row, grid.is_number[row]]
    if not below.height or (grid.kinds[row, 1:] == EMPTY)[census.is_numeric[1:]].any():
        return False
    texts = grid.take([row], slice(50)).row_texts(0)
    if any(name and words.find(name, texts) for name in (reading.id, reading.label)):
        return True
    if len(set(texts)) < len(texts) - texts.count(""):
        return False
    if grid.kinds[row, 0] == TEXT and words.heads_names(texts[0]):
        return texts[0] not in below.column_texts(0).to_pylist()
    if grid.kinds[row, 0] == EMPTY and below.kinds[:, 0].all():
        has_row_names = not census.is_numeric[0] or are_serial(below.numbers[:, 0])
        return has_row_names and (are_serial(names) or _are_ordered(names))
    if not _are_ordered(names):
        return False
    if census.texts[row]:
        return (
            are_serial(names)
            and (np.diff(names) == 1).all()
            or _stand_out(names, below, grid.is_number[row])
        )
    return _stand_out(names, below, grid.is_number[row])


def _stand_out(names: Floats, below: Grid, columns: Bools) -> bool:
    """Whether ordered numbers are unlike the numbers under them."""
    values = below.numbers[:, columns]
    present = values[np.isfinite(values)]
    if len(names) < 2 or not present.size:
        return False
    if are_serial(names) and _are_years(names).all():
        return bool(_are_years(present).mean() < 0.5)
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    is_apart = np.mean((names > 2 * high - low) | (names < 2 * low - high)) > 0.9
    is_even = _are_even(names) and not _are_even(values[0])
    if len(names) >= 6:
        is_shape = _are_ordered(values[0]) and below.height < 10  # such as other rising curves
        return bool(is_even or (is_apart and not is_shape))
    is_whole = are_serial(names) and (present != np.round(present)).mean() > 0.9
    is_steady = is_even or (names == np.arange(len(names))).all()
    enough = 3 if len(names) > 2 and (is_apart or names[0] == 0) else 10
    return bool(is_whole and is_steady and below.height >= enough)


def _are_ordered(numbers: Floats) -> bool:
    return bool((numbers[1:] > numbers[:-1]).all() or (numbers[1:] < numbers[:-1]).all())


def _are_even(numbers: Floats) -> bool:
    steps = np.diff(numbers)
    return len(steps) > 1 and bool(
        steps[0] and (abs(steps - steps[0]) <= 0.01 * abs(steps[0])).all()
    )


def _are_years(numbers: Floats) -> Bools:
    return (numbers >= 1800) & (numbers <= 2100)


def _is_units(texts: list[str]) -> bool:
    return bool(texts) and all(words.UNIT.fullmatch(text) for text in texts)


def _is_subheading(census: Census, row: int) -> bool:
    """Whether a row under the header gives units or descriptions, rather than an item."""
    if census.numbers[row] or not census.is_numeric.any():
        return False
    texts, others = census.words_in(row, True), census.words_in(row, False)
    is_named = not all(words.UNIT.fullmatch(text) or words.heads_names(text) for text in others)
    if not texts:
        return not is_named and _is_units([text for text in census.grid.row_texts(row) if text])
    if _is_units(texts):
        return not is_named or len(texts) > 1
    if census.grid.is_transposed:  # a column of gene symbols beside the column of their ids
        return len(texts) > census.is_numeric.sum() / 2
    is_wordy = any(text.count(" ") > 2 or text.startswith("{") for text in texts)
    has_text_columns = not census.is_numeric.all()
    if not is_named and has_text_columns:
        return True
    return len(set(texts)) > 1 and (
        is_wordy or not (is_named or any(t[0].isdigit() for t in texts))
    )
