"""Decide what each column of a table is for."""

import difflib
import re
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
import pyarrow.compute as pc

from hclust.dataset import NO_YES, Reading, listing
from hclust.ingest import arrow, cells, words
from hclust.ingest.cells import TEXT
from hclust.ingest.table import Table
from hclust.ingest.tidy import are_serial, count_up

#: What a column holds is judged by this many cells from its top.
SAMPLE = 1000


class Content(Enum):
    """What a column holds, as a notice puts it."""

    NUMBER = "numbers"
    TEXT = "text"
    DATE = "dates"
    CLASS = "named like a class"
    IDENTIFIER = "identifiers"
    ROW_NUMBER = "row numbers"
    NOTHING = "empty"


@dataclass(frozen=True)
class Roles:
    """Columns by their position in a table. Any other column is only passed through."""

    id: int | None
    label: int | None
    features: list[int]
    #: The features that hold categories.
    categories: set[int]
    held_out: list[int]


def spell_out(table: Table, reading: Reading) -> Reading:
    """The settings, with each column's name spelt as the table has it."""
    known = set(table.names)

    def name(wanted: str, setting: str) -> str:
        found = wanted if wanted in known else words.find(wanted, table.names)
        if found is None:
            close = difflib.get_close_matches(wanted, table.names, n=1)
            raise table.body.error(
                f"`{setting}` names the column '{wanted}', which is not there. "
                + (f"Did you mean '{close[0]}'? " if close else "")
                + f"The columns are {listing(table.names, 20)}."
            )
        return found

    return replace(
        reading,
        id=reading.id and name(reading.id, "id"),
        label=reading.label and name(reading.label, "label"),
        columns=reading.columns and [name(column, "columns") for column in reading.columns],
        ignore=[name(column, "ignore") for column in reading.ignore],
        ordinal={name(column, "ordinal"): levels for column, levels in reading.ordinal.items()},
        weights={name(column, "weights"): weight for column, weight in reading.weights.items()},
    )


def assign_roles(table: Table, reading: Reading) -> Roles:
    """Follow the settings, whose names are spelt out, and infer and announce the rest."""
    _check_one_role_each(table, reading)
    position = {name: column for column, name in enumerate(table.names)}
    contents = _contents(table, reading)
    wanted = {position[name] for name in (*(reading.columns or ()), *reading.ordinal)}
    given = {position[name] for name in (reading.id, reading.label, *reading.ignore) if name}
    free = {c: content for c, content in enumerate(contents) if c not in wanted and c not in given}
    id_column = position[reading.id] if reading.id else _infer_id(table, free, reading)
    free.pop(-1 if id_column is None else id_column, None)
    label = position[reading.label] if reading.label else _infer_label(table, free)
    free.pop(-1 if label is None else label, None)
    if not reading.columns:
        wanted |= _infer_features(table, free, reading, must_find=not wanted)
    free = {column: content for column, content in free.items() if column not in wanted}
    free |= {column: Content.NOTHING for column in wanted if contents[column] is Content.NOTHING}
    features = sorted(wanted - free.keys())
    held_out = [column for column, content in free.items() if _is_held_out(table, column, content)]
    is_worded = _is_mostly_text(table, [c for c in features if contents[c] is not Content.NUMBER])
    roles = Roles(id_column, label, features, is_worded, held_out)
    _announce(table, roles, free)
    return roles


def can_name_items(table: Table, column: int) -> bool:
    """Whether a column is filled all the way down, and no two of its cells are the same."""
    body = table.body
    if not body.kinds[:, column].all():
        return False
    if (body.numbers[1:, column] > body.numbers[:-1, column]).all():
        return True
    parts = (body.take(slice(SAMPLE)), body) if body.height > SAMPLE else (body,)
    return all(len(pc.unique(part.column_texts(column))) == part.height for part in parts)


def _check_one_role_each(table: Table, reading: Reading) -> None:
    roles: dict[str, str] = {}
    settings = {
        "id": [reading.id] if reading.id else [],
        "label": [reading.label] if reading.label else [],
        "ignore": reading.ignore,
        "columns": reading.columns or [],
        "ordinal": reading.ordinal,
    }
    for setting, names in settings.items():
        for name in names:
            other = roles.setdefault(name, setting)
            if other != setting and {other, setting} not in (
                {"columns", "ordinal"},
                {"id", "label"},
            ):
                raise table.body.error(
                    f"the column '{name}' is in both `{other}` and `{setting}`. Keep it in one."
                )
    for name in reading.ordinal if reading.columns else ():
        if roles[name] != "columns":
            raise table.body.error(f"'{name}' is in `ordinal` but not in `columns`. Add it there.")


def _contents(table: Table, reading: Reading) -> list[Content]:
    """Judge columns by their cells, and then by their names."""
    body = table.body
    numbers, texts = _count(body.is_number), _count(body.kinds == TEXT)
    contents = [Content.NUMBER] * body.width
    for column in np.flatnonzero((numbers < texts) | (numbers == 0)).tolist():
        contents[column] = Content.TEXT if texts[column] else Content.NOTHING
        if texts[column] and _mostly_match(table, column, cells.DATE):
            contents[column] = Content.DATE
    for column, heading in enumerate(table.headings):
        if contents[column] is not Content.NOTHING and heading and words.says_anything(heading):
            contents[column] = _by_name(table, column, contents[column], reading)
    if contents[0] is not Content.NOTHING and _is_index(table, contents[0]):
        contents[0] = Content.IDENTIFIER
    counters = np.flatnonzero(body.numbers[-1] - body.numbers[0] == body.height - 1).tolist()
    for column in counters:
        is_counter = contents[column] is Content.IDENTIFIER or (
            contents[column] is Content.NUMBER and _may_count_rows(table, column, contents)
        )
        if is_counter and count_up(body.numbers[:, column]):
            contents[column] = Content.ROW_NUMBER
    return contents


def _count(cells: np.ndarray) -> np.ndarray:
    return cells.view(np.uint8).sum(axis=0, dtype=np.int32)


def _by_name(table: Table, column: int, content: Content, reading: Reading) -> Content:
    heading, numbers = table.headings[column], table.body.numbers[:, column]
    is_number = content is Content.NUMBER
    if words.says(words.CLASS, heading):
        return Content.CLASS
    if words.says(words.KIND, heading):
        is_class = _are_whole(table, column) if is_number else not reading.categories
        return Content.CLASS if is_class else content
    if words.says(words.DATE, heading):
        return Content.DATE
    if words.says(words.IDENTIFIER, heading):
        return Content.IDENTIFIER
    if is_number:
        is_serial = are_serial(numbers[~np.isnan(numbers)]) or (
            words.says(words.SUBJECT, heading) and _are_whole(table, column)
        )
        return Content.IDENTIFIER if is_serial else content
    return Content.IDENTIFIER if can_name_items(table, column) else content


def _is_index(table: Table, content: Content) -> bool:
    """Whether the first column is the unnamed index of pandas and R, or holds codes such as 007."""
    if not table.headings[0] and any(table.headings) and table.body.width > 1:
        return True
    is_padded = content is Content.NUMBER and _mostly_match(table, 0, r"0\d+", share=0.1)
    return is_padded and can_name_items(table, 0)


def _may_count_rows(table: Table, column: int, contents: list[Content]) -> bool:
    """Whether 1, 2, 3, ... in a column with no telling name is more than chance, or an axis."""
    heading = table.headings[column]
    is_axis = re.fullmatch(r"[a-zA-Z]\d*", heading) and (heading != "X" or "Y" in table.headings)
    if is_axis or contents.count(Content.NUMBER) < 2 or table.body.source.has_header is False:
        return False
    return table.body.height >= (5 if column == 0 else 20)


def _infer_id(table: Table, free: dict[int, Content], reading: Reading) -> int | None:
    """The first column fit to name the items: identifiers, else text, else row numbers."""

    def rank(column: int) -> int | None:
        content, heading = free[column], table.headings[column]
        if content is Content.IDENTIFIER or (
            content is Content.ROW_NUMBER
            and words.says(words.IDENTIFIER, heading)
            and "unnamed" not in heading.lower()
        ):
            return 0 if heading or not table.body.is_number[0, column] else 2
        if content is Content.TEXT and (column == 0 or not reading.categories):
            return 1 if column < 2 or not _mostly_match(table, column, r"(\S+\s+){4}.*") else None
        if (
            content is Content.CLASS
            and column == 0
            and table.body.height > 2
            and not table.body.is_number[0, 0]
        ):
            return 1
        return 3 if content is Content.ROW_NUMBER else None

    ranks = {c: rank(c) for c, content in free.items() if content is not Content.NUMBER}
    for _, column in sorted((rank, c) for c, rank in ranks.items() if rank is not None):
        if can_name_items(table, column):
            return column
        if free[column] is Content.IDENTIFIER or column == 0:
            table.body.notice(
                f"The column '{table.names[column]}' cannot name the items: "
                "some of its cells repeat or are empty."
            )
    return None


def _infer_label(table: Table, free: dict[int, Content]) -> int | None:
    classes = [
        c for c, content in free.items() if content is Content.CLASS and _are_whole(table, c)
    ]
    return min(
        classes, key=lambda c: table.names[c].lower() not in ("class", "label"), default=None
    )


def _infer_features(
    table: Table, free: dict[int, Content], reading: Reading, must_find: bool
) -> set[int]:
    numbers = {column for column, content in free.items() if content is Content.NUMBER}
    texts = {column for column, content in free.items() if content is Content.TEXT}
    if reading.categories:
        return numbers | {column for column in texts if not _is_free_text(table, column)}
    if numbers or not must_find:
        return numbers
    yes_no = "|".join(word for pair in NO_YES for word in pair)
    return (
        texts if all(_mostly_match(table, column, yes_no, share=1) for column in texts) else set()
    )


def _is_free_text(table: Table, column: int) -> bool:
    """Whether nearly every cell differs, as in comments, so that there are no categories."""
    texts = table.body.take(slice(SAMPLE)).column_texts(column).drop_null()
    return len(texts) > 20 and len(pc.unique(texts)) > 0.9 * len(texts)


def _is_held_out(table: Table, column: int, content: Content) -> bool:
    if content is Content.IDENTIFIER:
        return bool(_is_mostly_text(table, [column]))
    return content in (Content.TEXT, Content.DATE) or (
        content is Content.CLASS and _are_whole(table, column)
    )


def _is_mostly_text(table: Table, columns: list[int]) -> set[int]:
    kinds = table.body.kinds
    return {c for c in columns if (kinds[:, c] == TEXT).sum() > (kinds[:, c] > TEXT).sum()}


def _are_whole(table: Table, column: int) -> bool:
    numbers = table.body.numbers[:, column]
    return not (np.round(numbers) != numbers)[~np.isnan(numbers)].any()


def _mostly_match(table: Table, column: int, pattern: str, share: float = 0.5) -> bool:
    rows = np.flatnonzero(table.body.kinds[:, column] >= TEXT)[:SAMPLE]
    return bool(arrow.matches(table.body.take(rows, [column]).texts(), pattern).mean() >= share)


def _announce(table: Table, roles: Roles, unused: dict[int, Content]) -> None:
    names, notice = table.names, table.body.notice
    if roles.id is None:
        notice("No column names the items, so they are numbered from 0.")
    else:
        notice(f"The column '{names[roles.id]}' names the items (id).")
    if roles.label is not None:
        notice(f"The column '{names[roles.label]}' is a known class, not clustered on (label).")
    count = len(roles.features)
    features = listing([names[column] for column in roles.features[:20]], 20, count)
    notice(f"Clustering on {count:,} column{'s' * (count != 1)}: {features}.")
    for content in Content:
        if left := [names[column] for column in unused if unused[column] is content]:
            reason = "not in `columns`" if content is Content.NUMBER else content.value
            notice(f"Not clustered on ({reason}): {listing(left)}.")
