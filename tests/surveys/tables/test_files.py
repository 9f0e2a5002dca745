"""However a table is saved, it reads as the clean one does or is refused with its cause."""

import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import tidy
from askfew.surveys.tables import limits
from askfew.surveys.tables.sheet import read_sheet
from askfew.surveys.tables.source import TableFormat
from tests.support.tables import as_text, drafted, meaning, patients, save

ROWS = patients()
HEADER, *BODY = ROWS
CLEAN = as_text(ROWS)


def changed(column, change):
    at = HEADER.index(column)
    return [HEADER, *([*row[:at], row[at] and change(row[at]), *row[at + 1 :]] for row in BODY)]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([float(c) if c[:1].isdigit() else c or None for c in row])
    return saved(book)


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


EUROPEAN = as_text(changed("height", lambda cell: cell.replace(".", ",")), delimiter=";")
SAVED_AS = {
    "European Excel": EUROPEAN.replace("\n", "\r\n").encode("cp1252"),
    "a sep line": f"sep=;\n{EUROPEAN}".encode("utf-8-sig"),
    "Unicode text": as_text(ROWS, delimiter="\t").encode("utf-16"),
    "pipes": as_text(ROWS, delimiter="|"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "all quoted": as_text(ROWS, quoting=csv.QUOTE_ALL),
    "spaces after commas": "\n".join(", ".join(f'"{c}"' for c in row) for row in ROWS),
    "stray spaces": [[f" {cell}\xa0" for cell in row] for row in ROWS],
    "title rows": f"Patients, by intake\nExported,today\n\n{CLEAN}",
    "a title like the target": [["outcome"] + [""] * 7, *ROWS],
    "blank rows": [[], HEADER, [""] * 8, *BODY[:9], [" "], [], *BODY[9:], [""] * 8],
    "blank margins": [["", *row, "", ""] for row in ROWS],
    "separators after the rows only": [HEADER, *([*row, ""] for row in BODY)],
    "two exports joined": [*ROWS[:50], HEADER, *ROWS[50:]],
    "a total": [*ROWS, ["Total", "", "123456", "", "", "", "", "120"]],
    "a closing line": f"{CLEAN}\n(120 rows)\n",
    "a row of units": [HEADER, ["years", "m", "EUR", "", "", "", "", ""], *BODY],
    "one unit": [HEADER, ["", "", "EUR", "", "", "", "", ""], *BODY],
    "a dash for a unit": [HEADER, ["-", "", "", "", "", "", "", ""], *BODY],
    "units and kinds": [HEADER, ["[a]", "-", "€", "y/n", "-", "text", "", ""], *BODY],
    "thousands": changed("income", lambda cell: f"{int(cell):,}"),
    "thousands by spaces": changed("income", lambda cell: f"{int(cell):,}".replace(",", "\u202f")),
    "currency": changed("income", lambda cell: f"${int(cell):,}.00"),
    "true and false": changed("smoker", {"yes": "TRUE", "no": "FALSE"}.get),
    "ones and zeros": changed("smoker", {"yes": "1.0", "no": "0.0"}.get),
    "gaps as NA": [[cell or "NA" for cell in row] for row in ROWS],
    "some shouting": [HEADER, *([c.upper() for c in row] for row in BODY[:9]), *BODY[9:]],
    "a workbook": workbook([["Patients"], [], *ROWS]),
    "a workbook with a cover sheet": workbook([["About", "this"]] * 200, ROWS),
    "a zipped export": zipped({"Survey/responses.csv": CLEAN}),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_reads_the_same_however_it_is_saved(tmp_path, form):
    assert meaning(drafted(tmp_path, SAVED_AS[form])) == meaning(drafted(tmp_path, CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late_in_a_large_file(tmp_path, encoding):
    text = "city,outcome\n" + "Paris,home\n" * 60_000 + "Zürich,clinic\nKöln,home\nGenève,home\n"
    assert "Zürich" in read_sheet(save(tmp_path, text.encode(encoding))).fields[0].cells.texts


REFUSED = {
    "line 4: the row has 9 cells, but the header has 8": [*ROWS[:3], [*BODY[0], "x"], *ROWS[3:]],
    "line 6: the row has 7 cells.*--pad-rows": [["Title"], [], *ROWS[:3], BODY[0][1:], *ROWS[3:]],
    "line 3: the row has 4 cells": "a,outcome,b\n1,x,\n1,5,x,\n2,y,\n3,y,z\n",
    "line 122: a quote opens and never closes": CLEAN + '1,2,3,no,Mild,Köln,Rash,"home\n1,2\n',
    "line 3: 'age' has 'forty'": [*ROWS[:2], ["forty", *BODY[0][1:]], *ROWS[2:]],
    "line 2: 'income' has '5k'": [HEADER, ["30", "1.7", "5k", *BODY[0][3:]], *BODY],
    "line 2: 'height' has 'inf'": [HEADER, ["30", "inf", *BODY[0][2:]], *BODY],
    "line 2: 'a' has '1.234'.*--decimal": "a;outcome\n1.234;x\n2.345;y\n3.456;x\n4.567;y\n",
    "line 1: the header has no column 'outcome'. Did you mean 'outcomes'": "a,outcomes\n1,2\n",
    "'outcome' fits several columns": "outcome,a,outcome\nx,1,y\n",
    "line 3: a cell is longer than the limit": f"a,outcome\n1,x\n2,{'y' * 200_000}\n",
    "line 122: a cell is longer than the limit": f"{CLEAN}1,2,3,no,Mild,Köln,Rash,{'y' * 200_000}",
    "limit of 2,000 columns": "a," * 2_001 + "outcome\n",
    "is empty": "\n \n",
    "has a header but no rows": "a,outcome\n,\n",
    "is not a table": b"%PDF-1.7",
    "is damaged": SAVED_AS["a workbook"][:900],
    "neither an xlsx workbook nor": zipped({"a.csv": CLEAN, "b.csv": CLEAN}),
    "is 'x' in every row": "a,outcome\n1,x\n2,x\n",
    "has no column that can be a question": "id,outcome\n1,x\n2,y\n3,x\n4,y\n",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, message):
    with pytest.raises(UserError, match=message):
        drafted(tmp_path, REFUSED[message])


def test_a_cell_merged_down_belongs_to_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [[], ["site", "y"], ["North", 1], [None, 2], [None, 3], ["South", 4]]:
        book.active.append([None, *row])
    book.active.merge_cells("B3:B4")
    cells = read_sheet(save(tmp_path, saved(book))).require_one("site").cells
    assert cells.each_row(cells.texts).tolist() == ["North", "North", "", "South"]


SALES = [[["East", "West"][n // 10], str(n % 7), "ab"[n % 2], str(100 + n * n)] for n in range(20)]


@pytest.mark.parametrize(
    ("place", "row"),
    [
        (20, ["合計", "57", "", "4470"]),
        (20, ["", "", "", "4,470"]),
        (20, ["", "", "Total:", "9"]),
        (20, ["Average", "2.85", "", "223.5"]),
        (10, ["East Total", "24", "", "1285"]),
        (10, ["Subtotal", "24", "", "1285"]),
    ],
)
def test_a_total_is_nobodys_answers(tmp_path, place, row):
    rows = [["site", "visits", "plan", "outcome"], *SALES[:place], row, *SALES[place:]]
    draft = drafted(tmp_path, rows)
    assert draft.target.tolist() == [float(sale[3]) for sale in SALES]
    assert draft.notes[0].startswith("Skipped the")


@pytest.mark.parametrize("row", [["North", "57", "", "300"], ["Subtotal", "1", "a", "300"]])
def test_a_row_that_only_resembles_a_total_is_kept(tmp_path, row):
    assert len(drafted(tmp_path, [["site", "visits", "plan", "outcome"], *SALES, row]).target) == 21


def test_lines_are_counted_through_cells_that_span_several(tmp_path):
    rows = [HEADER, [*BODY[0][:5], "Paris,\nTX", *BODY[0][6:]], [], ["x", *BODY[0][1:]], *BODY]
    with pytest.raises(UserError, match="line 5: 'age' has 'x'"):
        drafted(tmp_path, rows)


def test_a_workbook_names_the_row_as_the_spreadsheet_numbers_it(tmp_path):
    rows = [[], [], *(["", *row] for row in [HEADER, ["x", *BODY[0][1:]], *BODY])]
    with pytest.raises(UserError, match="line 4: 'age' has 'x'"):
        drafted(tmp_path, workbook(rows))


@pytest.mark.parametrize("answer", ["outcome", "Response", "Total"])
def test_a_row_of_answers_is_not_taken_for_a_header_or_a_total(tmp_path, answer):
    rows = [["outcome", "a", ""], *([[answer, "other"][n % 2], n % 5, n] for n in range(21))]
    assert len(drafted(tmp_path, rows).target) == 21


def test_the_header_can_be_named_below_a_preamble_of_any_length(tmp_path):
    text = 'A "remark\n' * 150 + CLEAN
    assert meaning(drafted(tmp_path, text, header_line=151)) == meaning(drafted(tmp_path, CLEAN))


def test_flags_settle_what_the_file_leaves_open(tmp_path):
    rows = "".join(f"{n}.234;{'xy'[n % 2]}{';1' * (n % 3 > 0)}\n" for n in range(1, 12))
    draft = drafted(tmp_path, f"a;outcome;b\n{rows}", decimal=",", pad_rows=True)
    assert draft.table["a"][:2].tolist() == [1234, 2234]


def test_a_workbook_with_one_far_cell_is_refused_before_it_is_opened(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ALL1000000"] = "a", "b"
    with pytest.raises(UserError, match="limit of 20,000,000 cells"):
        read_sheet(save(tmp_path, saved(book)))


def test_a_workbook_that_repeats_a_long_text_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    members = {
        "xl/workbook.xml": "<workbook/>",
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": '<c r="A1" t="s"><v>0</v></c>' * 100,
    }
    with pytest.raises(UserError, match="expands past the limit"):
        read_sheet(save(tmp_path, zipped(members)))


def test_too_many_rows_are_refused(tmp_path):
    with pytest.raises(UserError, match="limit of 2,000,000 rows"):
        read_sheet(save(tmp_path, "a,b\n" + "1,2\n" * 2_000_001))


CELL = st.text(st.sampled_from("ab1 ,;|\t\n\"'é=.-"), max_size=6)


@given(
    rows=st.lists(st.tuples(CELL, CELL), min_size=1, max_size=6),
    separator=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_every_cell_that_was_written_is_read_back(
    tmp_path_factory, rows, separator, ending, quoting
):
    table = [["n", "left", "right"], *([str(n), *row] for n, row in enumerate(rows))]
    text = as_text(table, delimiter=separator, lineterminator=ending, quoting=quoting)
    path = save(tmp_path_factory.getbasetemp(), text)
    sheet = read_sheet(path, ["n"], TableFormat(encoding="utf-8", separator=separator))
    read = [field.cells.each_row(field.cells.texts).tolist() for field in sheet.fields[1:]]
    assert read == [[tidy(cell) for cell in column] for column in zip(*rows, strict=True)]


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 600), st.integers(0, 40), st.binary(max_size=3) | CELL.map(str.encode)
        ),
        max_size=4,
    )
)
def test_a_mangled_file_is_read_or_refused_but_never_crashes(tmp_path_factory, edits):
    data = as_text(ROWS[:14]).encode()
    for at, length, text in edits:
        data = data[:at] + text + data[at + length :]
    try:
        draft = drafted(tmp_path_factory.getbasetemp(), data)
    except UserError as error:
        assert "table.csv" in str(error)
    else:
        assert {len(cells) for cells in draft.table.values()} == {len(draft.target)}
