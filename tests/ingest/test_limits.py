"""Inputs past a limit are refused."""

import gzip

import pytest

from hclust.ingest import limits

TABLE = "a,b,c,d\n" + "1,2,3,5\n" * 100


@pytest.mark.parametrize(
    ("limit", "amount", "content", "unit"),
    [
        ("MAX_ROWS", 100, TABLE, "rows"),
        ("MAX_COLUMNS", 3, TABLE, "columns"),
        ("MAX_CELLS", 400, TABLE, "cells"),
        ("MAX_BYTES", 800, TABLE, "bytes"),
        ("MAX_BYTES", 800, gzip.compress(TABLE.encode()), "bytes"),
        ("MAX_LINE_LENGTH", 50, "1," * 100, "characters"),
    ],
    ids=["rows", "columns", "cells", "size", "unpacked size", "line"],
)
def test_the_limit_is_named(refusal, monkeypatch, limit, amount, content, unit):
    monkeypatch.setattr(limits, limit, amount)
    assert f"more than {amount} {unit}" in refusal(content)


def test_one_long_row_among_many_is_refused_before_the_rest_are_padded(refusal):
    assert "cells" in refusal("1,2\n" * 10_000 + "1," * 100_000 + "\n")
