"""Random tables under random combinations of everything that people do to them."""

import csv
import io

import numpy as np
import pytest

#: A separator, a decimal mark and a thousands mark.
LOCALES = [(",", ".", ""), (",", ".", ","), (";", ",", ""), (";", ",", "."), ("\t", ",", " ")]


def resave(names, values, random):
    def sometimes():
        return random.random() < 0.35

    separator, decimal, thousands = LOCALES[random.integers(len(LOCALES))]
    marks = str.maketrans({".": decimal, ",": thousands})

    def line(name, numbers):
        return [name, *("" if np.isnan(x) else f"{x:,.2f}".translate(marks) for x in numbers)]

    width = values.shape[1]
    rows = [line(name, numbers) for name, numbers in zip(names, values, strict=True)]
    if sometimes():
        rows.insert(random.integers(1, len(rows)), [])
    if sometimes():
        rows.append(line("Total", np.nansum(values, axis=0)))
    if sometimes():
        rows.insert(0, ["", *["kg"] * width])
    rows.insert(0, ["Farm", *(f"crop {column}" for column in range(width))])
    if sometimes():
        rows[0] += ["", "Weighed at harvest"]
    if sometimes():
        rows = [["Harvest, 2024"], *[[]] * random.integers(2), *rows]
    if sometimes():
        rows += [[], ["Source: the co-operative"]]
    if sometimes():
        rows = [["", *row] for row in rows]
    if sometimes():
        rows = [row + [""] * (width + 5 - len(row)) for row in rows]
    buffer = io.StringIO()
    quoting = csv.QUOTE_ALL if sometimes() else csv.QUOTE_MINIMAL
    ending = random.choice(["\n", "\r\n", "\r"])
    csv.writer(buffer, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    return buffer.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))


@pytest.mark.parametrize("seed", range(4))
def test_a_resaved_table_keeps_its_names_and_values(load, seed):
    random = np.random.default_rng(seed)
    for _ in range(50):
        shape = random.integers(3, 12), random.integers(1, 6)
        values = np.round(random.normal(size=shape) * random.choice([10, 5000]), 2)
        if shape[1] > 1:
            values[random.integers(shape[0]), random.integers(shape[1])] = np.nan
        names = [random.choice(["f", "Ferme n° ", "Lee, "]) + str(row) for row in range(shape[0])]
        content = resave(names, values, random)
        dataset = load(content)
        assert dataset.names.to_pylist() == names, content
        np.testing.assert_array_equal(dataset.values, values, err_msg=repr(content))
