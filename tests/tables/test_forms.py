"""Each way of saving a table gives the numbers of the clean file."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gdlib as gd

CLEAN = "size,baths,price\n2104,1.5,399900\n980,2.25,1329900\n1600,1,369000\n"
VALUES = [[2104, 1.5, 399900], [980, 2.25, 1329900], [1600, 1, 369000]]
NAMES = ["size", "baths", "price"]
BODY = CLEAN.partition("\n")[2]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(content, **keywords):
    return gd.read_table(io.BytesIO(content.encode()), **keywords)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(file)
    return io.BytesIO(file.getvalue())


FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "padded": CLEAN.replace(",", " , "),
    "aligned": " size baths    price\n 2104   1.5   399900\n  980  2.25  1329900\n1600 1 369000",
    "decimal commas": GERMAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "Sales, May 2015\n\n" + CLEAN,
    "padded title": "Sales;;\n;;\n" + GERMAN,
    "export details": "Source,County\nRows,3\n\n" + CLEAN,
    "comments": "# 3 sales, in dollars\n" + CLEAN.replace("980", "# 1,2,3\n980"),
    "savetxt": "# " + CLEAN.replace(",", " "),
    "excel hint": "sep=;\n" + GERMAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "footnote": CLEAN + "\nSource: the county\n",
    "repeated header": CLEAN.replace("980", "\nsize,baths,price\n980"),
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "trailing delimiter below the header": "size,baths,price\n" + BODY.replace("\n", ",\n"),
    "index": ",size,baths,price\n7,2104,1.5,399900\n2,980,2.25,1329900\n4,1600,1,369000",
    "dollars": 'size,baths,price\n"2,104",1.5,"$399,900"\n980,2.25,"$1,329,900"\n1600,1,$369000',
    "euros": "size;baths;price\n2.104;1,5;399.900 €\n980;2,25;1.329.900 €\n1.600;1;369.000,00 €",
    "spaced": "size;baths;price\n2 104;1,5;399\xa0900\n980;2,25;1'329'900\n1600;1;3,69E+05",
}


@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_clean_table(form):
    table = read(FORMS[form])
    assert list(table) == NAMES
    assert table.to_numpy().tolist() == VALUES


@pytest.mark.parametrize("body", [BODY, GERMAN.partition("\n")[2], BODY.replace(",", "\t")])
def test_headerless_file_keeps_its_first_row(body):
    assert list(read(body)) == ["column 1", "column 2", "column 3"]
    assert read(body, names=NAMES).equals(read(CLEAN))


def test_names_replace_a_header():
    assert read(CLEAN, names=["a", "b", 3]).to_dict("list")["3"] == [399900, 1329900, 369000]


def test_repeated_and_missing_headings_get_names_of_their_own():
    assert list(read("a,a,,b\n1,2,3,4\n5,6,7,8")) == ["a", "a (column 2)", "column 3", "b"]


def test_one_column_beside_an_index():
    assert read(",price\n0,5\n1,7\n2,6").to_dict("list") == {"price": [5, 7, 6]}


def test_text_rows_above_a_repeated_header_are_kept():
    assert read("town,n\nKent,1\nOrca,2\n\ntown,n\nElm,3\n#4 Oak,4")["n"].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["面积", "Bäder", "price €"]),
        ("utf-8-sig", ["Größe", "baths", "price"]),
        ("utf-16", ["面积", "Bäder", "price"]),
        ("utf-16-le", NAMES),
        ("cp1252", ["Größe", "Bäder", "Preis €"]),
        ("gbk", ["面积", "浴室", "价格"]),
    ],
)
def test_encodings(encoding, names):
    table = gd.read_table(io.BytesIO(f"{','.join(names)}\n{BODY}".encode(encoding)))
    assert list(table) == names
    assert table.to_numpy().tolist() == VALUES


def test_stated_encoding():
    file = io.BytesIO(f"площадь,ванные,цена\n{BODY}".encode("cp1251"))
    assert list(gd.read_table(file, encoding="cp1251")) == ["площадь", "ванные", "цена"]


@pytest.mark.parametrize("gap", ["", "?", "n/a", "NA", "#N/A", "-", "unknown"])
def test_gaps(gap):
    table = read(CLEAN.replace("2104", gap), gaps=["unknown"])
    np.testing.assert_array_equal(table["size"], [np.nan, 980, 1600])


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("−1.5", -1.5),
        ("($1,200.50)", -1200.5),
        ("12.5-", -12.5),
        ("-$3", -3),
        ("12,34,567", 1234567),
        ("7.5%", 7.5),
        ("１．５", 1.5),
        ("0,125", 0.125),
        ("$1,500", 1500),
    ],
)
def test_ways_to_write_a_number(cell, value):
    table = read(f"a;b\n1;{cell}\n2;{cell}", encoding="utf-8")  # too short to detect it from
    assert table["b"].tolist() == [value, value]


@pytest.mark.parametrize("cell", ["13.10.2014", "2014-10-13", "1,2,3", "12 34", "5-6", "--5"])
def test_near_numbers_stay_text(cell):
    assert read(f"a;b\n1;{cell}\n2;7")["b"].tolist() == [cell, "7"]


def test_text_keyword_keeps_leading_zeros():
    assert read("zip,n\n02134,1\n98148,2", text=["zip"])["zip"].tolist() == ["02134", "98148"]


def test_workbook_is_known_by_content_and_keeps_true_decimals():
    rows = [["Sales"], [], [None, "a", "b"], [None, 1.125, "1,5"], [None, 2.375, "2,25"]]
    table = gd.read_table(workbook(notes=[["About this file"]], sales=rows))
    assert table.to_dict("list") == {"a": [1.125, 2.375], "b": [1.5, 2.25]}


def test_one_of_several_sheets_must_be_chosen():
    sheets = {"may": [NAMES, *VALUES], "june": [NAMES, *VALUES[1:]]}
    with pytest.raises(ValueError, match="sheet='may'"):
        gd.read_table(workbook(**sheets))
    assert gd.read_table(workbook(**sheets), sheet="june").to_numpy().tolist() == VALUES[1:]


def test_path_from_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "houses.csv").write_text(CLEAN, encoding="utf-8")
    assert gd.read_table("~/houses.csv").to_numpy().tolist() == VALUES


@given(
    cents=st.lists(st.tuples(*[st.integers(-(10**10), 10**10)] * 2), min_size=2, max_size=8),
    delimiter=st.sampled_from(",;\t"),
    marks=st.sampled_from([(".", ""), (".", ","), (",", ""), (",", "."), (",", " ")]),
    repeats=st.sampled_from([1, 60]),
)
def test_any_amounts_survive_any_locale(cents, delimiter, marks, repeats):
    expected = pd.DataFrame(cents * repeats, columns=["a", "b"]) / 100
    local = str.maketrans({".": marks[0], ",": marks[1]})
    written = expected.map(lambda value: f"{value:,.2f}".translate(local))
    pd.testing.assert_frame_equal(
        read(written.to_csv(sep=delimiter, index=False)), expected, rtol=1e-14, atol=0
    )


def test_king_county_reads_as_in_pandas():
    pd.testing.assert_frame_equal(
        gd.read_table(gd.data_file("king_county.csv")), gd.load_king_county()
    )
