"""Text files: CSV, TSV, whitespace-separated and PHYLIP, plain or gzipped."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import webencodings

from hclust.dataset import Reading
from hclust.errors import UserError
from hclust.ingest import limits
from hclust.ingest.formats import phylip, separators, splitting
from hclust.ingest.grid import Block, Grid, from_blocks

#: Text is read in pieces of about this many bytes, which stay in the processor's cache.
PIECE = 2**20


def read(path: Path, reading: Reading) -> Grid:
    with path.open("rb") as file:
        return _read_stream(str(path), file, reading)


def read_gzipped(path: Path, reading: Reading) -> Grid:
    try:
        with gzip.open(path) as file:
            limits.check_size(str(path), file.seek(limits.MAX_BYTES + 1))
            file.seek(0)
            return _read_stream(str(path), file, reading)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise UserError(f"{path}: the gzip file is damaged ({error}). Pack it again.") from None


def _read_stream(place: str, file: io.BufferedIOBase, reading: Reading) -> Grid:
    pieces = _whole_lines(place, _decode(place, file, reading.encoding or "utf-8"))
    opening = next(pieces, "")
    if opening.count("\n") < 4:  # very long lines: one alone may be a title
        opening += next(pieces, "") + next(pieces, "")
    _check_is_table(place, opening)
    if phylip.is_announced(opening):
        everything = [opening, *pieces]
        rows = phylip.unwrap(place, everything)
        if rows is not None:
            grid = from_blocks(place, _split(place, rows, "\t"))
            grid.source.is_distances = True
            grid.notice("Read the file as PHYLIP.")
            return grid
        pieces = iter(everything[1:])
    separator, opening = separators.find(opening)
    grid = from_blocks(place, _split(place, chain([opening], pieces), separator))
    grid.source.separator = separator
    if grid.width > 1:
        grid.notice(f"Read cells separated by {separators.NAMES.get(separator, repr(separator))}.")
    return grid


def _decode(place: str, file: io.BufferedIOBase, encoding: str) -> Iterator[str]:
    try:
        fallback = webencodings.Encoding(encoding, codecs.lookup(encoding))
        "".encode(encoding)  # refuses codecs that are not for text
    except LookupError:
        raise UserError(
            f"`encoding: {encoding}` is not a known encoding. Try utf-8, cp1252 or utf-16."
        ) from None
    try:
        chunks = iter(partial(file.read, PIECE), b"")
        yield from webencodings.iter_decode(chunks, fallback, "strict")[0]
    except UnicodeError:
        raise UserError(
            f"{place}: the file is not {encoding} text. Save it as UTF-8, or name its `encoding`, "
            "such as cp1252 for Excel on Western Windows."
        ) from None


def _whole_lines(place: str, pieces: Iterable[str]) -> Iterator[str]:
    """Cut text anew, so that each piece ends with a line. Every line ends in a line feed."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for piece in pieces:
        lines, end, tail = newlines.decode(piece).rpartition("\n")
        if end:
            yield f"{rest}{lines}\n"
            rest = ""
        rest += tail
        limits.check(place, len(rest), limits.MAX_LINE_LENGTH, "characters in a line")
    if rest := rest.rstrip("\x1a"):  # DOS ends a file with Ctrl-Z
        yield rest + "\n"


def _check_is_table(place: str, opening: str) -> None:
    start = opening[:1000]
    if start.count("\0") > len(start) / 3:
        raise UserError(
            f"{place}: the file is not text in this encoding. If it is a table, name its "
            "`encoding`, such as utf-16-le."
        )
    if re.match(r'\s*(<(\?xml|!doctype|html|table)|[\[{]\s*[\[{"]|%PDF)', start, re.IGNORECASE):
        raise UserError(
            f"{place}: the file holds HTML, XML, JSON or PDF, not a table. Save it as CSV or XLSX."
        )


def _split(place: str, pieces: Iterable[str], separator: str) -> list[Block]:
    blocks: list[Block] = []
    rows, columns, unfinished = 0, 0, ""
    for piece in pieces:
        try:
            block = splitting.split(unfinished + piece, separator)
        except splitting.OpenQuote as error:
            unfinished, row = unfinished + piece, rows + error.row + 1
            if not error.may_close:
                break
            continue
        blocks.append(block)
        rows, unfinished = rows + len(block.lengths), ""
        columns = max(columns, int(block.lengths.max(initial=0)))
        limits.check_shape(place, rows, columns)
    if unfinished:
        raise UserError(
            f'{place}: row {row} opens a quote (") that is not closed. Close it, or remove it.'
        )
    return blocks
