"""XLSX, XLS and ODS."""

import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

ROWS = [["id", "x", "y"], [7, 0.1, 1.234], [12, 1 / 3, 1e-20], [3, 2e15, -4]]
VALUES = [row[1:] for row in ROWS[1:]]
NOTES = [["About"], ["Author", "Jo"], ["Version", 2], ["Rows", 3], ["Licence", "open"]]


@pytest.fixture
def workbook(tmp_path):
    """Save sheets, given as rows; `edit` may change the openpyxl workbook first."""

    def save(edit=None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if edit:
            edit(book)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def test_each_format_keeps_numbers_and_whole_ids(load, workbook, tmp_path):
    old = xlwt.Workbook()
    sheet = old.add_sheet("Data")
    for (row, column), cell in np.ndenumerate(np.array(ROWS, object)):
        sheet.write(row + 2, column + 1, cell)
    old.save(tmp_path / "book.xls")
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0])
    frame.to_excel(tmp_path / "book.ods", index=False, engine="odf")
    assert b"opendocument.spreadsheet" in (tmp_path / "book.ods").read_bytes()
    for path in (workbook(Data=ROWS), tmp_path / "book.xls", tmp_path / "book.ods"):
        dataset = load(path)
        assert dataset.values.tolist() == VALUES
        assert dataset.names.to_pylist() == ["7", "12", "3"]


def test_the_content_decides_the_format_not_the_extension(load, workbook):
    assert load(workbook(Data=ROWS).read_bytes(), "book.csv").values.tolist() == VALUES
    assert len(load("id\tx\n1\t5\n2\t7\n", "export.xls").names) == 2


def test_notes_and_hidden_sheets_are_passed_over(load, workbook):
    def hide(book):
        book["Old"].sheet_state, book.active = "hidden", 1

    path = workbook(
        hide, Old=[["a", "b"], [1, 2], [3, 5], [4, 9]], Notes=NOTES, Empty=[], Data=ROWS
    )
    dataset = load(path)
    assert (dataset.reading.sheet, dataset.values.tolist()) == ("Data", VALUES)
    assert load(path, sheet=" old").values.tolist() == [[1, 2], [3, 5], [4, 9]]


def test_several_tables_or_a_wrong_name_list_the_sheets(refusal, workbook):
    path = workbook(Train=ROWS, Test=ROWS, Notes=NOTES)
    assert "'Train', 'Test'. Name one with `sheet`" in refusal(path)
    assert "'Train', 'Test', 'Notes'" in refusal(path, sheet="Data")


def test_a_cell_is_named_as_the_spreadsheet_shows_it(refusal, workbook):
    rows = [[], [], *([None, *row] for row in [*ROWS, [4, 1, "heavy"]])]
    message = refusal(workbook(Data=rows))
    assert "book.xlsx, sheet 'Data'" in message
    assert "cell D7 (row 7) holds 'heavy'" in message


def test_errors_dates_truth_values_and_numbers_as_text(load, workbook):
    rows = [
        ["x", "y", "when", "ok"],
        ["#DIV/0!", "1,5", datetime.datetime(2024, 1, 2), True],
        [1.234, 2.125, datetime.datetime(2024, 1, 3, 9, 30), False],
        [3, "7", None, True],
    ]
    dataset = load(workbook(Data=rows))
    np.testing.assert_array_equal(dataset.values, [[np.nan, 1.5], [1.234, 2.125], [3, 7]])
    assert dataset.columns["when"].to_pylist() == ["2024-01-02", "2024-01-03 09:30:00", None]
    assert dataset.columns["ok"].to_pylist() == ["TRUE", "FALSE", "TRUE"]


def test_a_cell_merged_downwards_fills_its_rows(load, workbook):
    def merge(book):
        book["Data"].merge_cells("A1:C1")
        book["Data"].merge_cells("B3:B4")

    dataset = load(workbook(merge, Data=[["A title"], *ROWS]))
    assert dataset.values[:, 0].tolist() == [0.1, 0.1, 2e15]


def test_a_triangle_in_a_workbook(load, workbook):
    rows = [["Distances"], [], [None, "a", "b", "c"], ["a"], ["b", 2], ["c", 5, 4]]
    assert load(workbook(Data=rows)).values.tolist() == [2, 5, 4]


def test_a_far_off_cell_is_refused_before_memory_is_spent(refusal, workbook):
    def stray(book):
        book["Data"]["XFD1000000"] = "x"

    assert "row 1,000,000" in refusal(workbook(stray, Data=ROWS))


def test_the_user_knowledge_workbook_reads_untouched(load, refusal, data):
    path = data / "user-knowledge.xls"
    dataset = load(path, sheet="Training_Data")
    assert dataset.values.shape == (258, 5)
    assert dataset.values[:2].tolist() == [[0] * 5, [0.08, 0.08, 0.1, 0.24, 0.9]]
    assert dataset.columns.column_names == ["STG", "SCG", "STR", "LPR", "PEG", "UNS"]
    assert "'Training_Data', 'Test_Data'" in refusal(path)
