"""Files as people and spreadsheets save them give the clean result, or an error with the cause."""

import io
import re
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from svmlib import tables
from svmlib.tables.dates import as_dates

HEADER, ROWS = "length,mass,kind\n", "1.5,3750,Cat\n2.25,4100,Dog\n3,950,Cat\n"
CLEAN = HEADER + ROWS
VALUES = [[1.5, 3750], [2.25, 4100], [3, 950]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
CHINESE = "长度,质量,类别\n" + ROWS
NAMES = ["length", "mass", "kind"]


@pytest.fixture
def read(saved):
    def run(text, saved_as="utf-8", label="kind", **options):
        return tables.read(saved(text, saved_as), label, **options)

    return run


def assert_clean(X, y):
    assert X.to_numpy().tolist() == VALUES and y.tolist() == ["Cat", "Dog", "Cat"]


@pytest.mark.parametrize(
    "text, options",
    [
        (CLEAN, {"saved_as": "utf-8-sig"}),
        (CLEAN.replace("\n", "\r\n"), {}),
        (CLEAN.replace("\n", "\r"), {}),
        (CLEAN.replace("\n", "\r"), {"lineterminator": "\r"}),
        (CLEAN.replace(",", " , "), {}),
        (CLEAN.replace(",", ";"), {}),
        (CLEAN.replace(",", "\t"), {}),
        (CLEAN.replace(",", "  "), {"sep": r"\s+"}),
        (re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN), {"saved_as": "utf-8-sig"}),
        (HEADER.upper() + ROWS, {"features": ["Length", "mass"]}),
        (HEADER + ROWS.replace("\n", ",\n"), {}),
        (CLEAN.replace("\n", ",,\n"), {}),
        (CLEAN + "\n,,\n  \n,,\n", {}),
        (CLEAN + "NA,1,Cat\n1,1,NA \n1,#N/A,Dog\n2,2,n/a\n-,3,Dog\n?,4,Cat\n", {}),
        (CLEAN + "-999,1,Cat\n", {"na_values": [-999]}),
        (CLEAN + "-999,1,Cat\n", {"na_values": {"length": [-999]}}),
        (CLEAN.replace("950,Cat", "950, CAT\u00a0"), {}),
        (CLEAN.replace("950,Cat", "９５０,Ｃａｔ"), {}),
        (CLEAN.replace("3750", "3.75E+03"), {}),
        (CLEAN.replace("3750", '"3,750"'), {"thousands": ","}),
        (GERMAN, {"decimal": ","}),
        (GERMAN.replace("3750", "3.750"), {"sep": ";", "decimal": ",", "thousands": "."}),
        (GERMAN.replace("3750", "3\u00a0750"), {"decimal": ",", "thousands": " "}),
        ("My pets\n" + CLEAN, {"skiprows": 1}),
        ("My pets,,\n" + CLEAN, {"header": 1}),
        ("\n\n" + CLEAN, {}),
        ("My pets\n\n" + CLEAN, {"skiprows": 1}),
        ("length,mass,kind,note,note\n" + ROWS, {"features": ["length", "mass"]}),
        ("length,mass,kind,note\n" + ROWS.replace("Cat", "Cat,shy"), {"exclude": "note"}),
        (CLEAN, {"sep": ",", "decimal": ".", "thousands": None, "skiprows": 0}),
        ("# my pets\n" + CLEAN, {"comment": "#"}),
        ("Pets\n" + CLEAN + "Mean,2,Cat\n", {"skiprows": [0, 5]}),
        (HEADER + "cm,g,\n" + ROWS, {"skiprows": [1]}),
        (CLEAN + "1,2,3,Dog\n", {"skiprows": [4]}),
        (CLEAN + "1,2,Dog\n", {"nrows": 3}),
        (ROWS, {"header": None, "label": -1}),
        (ROWS, {"header": None, "label": 2}),
        (ROWS, {"names": NAMES}),
        ("mass,mass,kind\n" + ROWS, {"header": 0, "names": NAMES}),
        ("q,q.1,kind\n" + ROWS, {}),
        ("400,410,kind\n" + ROWS, {}),
        (pd.read_csv(io.StringIO(CLEAN)).to_csv(), {}),
        (pd.read_csv(io.StringIO(CLEAN)).to_csv(), {"index_col": 0}),
        ('"","length","mass","kind"\n"1",1.5,3750,Cat\n"2",2.25,4100,Dog\n"3",3,950,Cat\n', {}),
        (CHINESE, {"label": "类别"}),
        (CHINESE, {"saved_as": "gbk", "label": "类别"}),
        (CLEAN.replace("length", "Größe"), {"saved_as": "cp1252"}),
        (CLEAN.replace(",", "\t"), {"saved_as": "utf-16"}),
        (GERMAN, {}),
        (GERMAN.replace(";", "\t"), {}),
        (GERMAN.replace("mass", "mass, g").replace("length", "length, cm"), {"label": -1}),
        (GERMAN.replace("3750", "3.750"), {}),
        (CLEAN.replace("3750", '"3,750"'), {}),
        (CLEAN.replace(",", "  "), {}),
        ("sep=;\n" + GERMAN, {"label": 2}),
        ("Pets, by kind\nweighed in 2024\n\n" + GERMAN, {}),
        ("My pets,,\n" + CLEAN, {"label": -1}),
        ("Label,kind\n" + CLEAN, {}),
        ("# length, mass and kind\n# of 3 pets, 2024, May\n" + CLEAN + "# the end\n", {}),
        ("# " + CLEAN, {"features": ["length", "mass"]}),
        (HEADER + "cm,g,\n" + ROWS + "Total,8800,\n", {}),
        (CLEAN.replace("Dog\n", "Dog\n" + HEADER), {}),
        (CLEAN + "-999.00,1,Cat\n", {"na_values": [-999]}),
        (GERMAN + "-999,0;1;Cat\n", {"na_values": {"LENGTH": -999}}),
        (CLEAN + "lost,1,Cat\n1,-9.0,Dog\n", {"na_values": ["lost", "-9", "NA"]}),
        (CLEAN, {"header": "infer", "index_col": False, "dtype": str}),
        (CLEAN, {"index_col": "kind"}),
        (HEADER + "1,1.5,3750,Cat\n2,2.25,4100,Dog\n3,3,950,Cat\n", {"index_col": 0}),
        (CLEAN.replace(",", " "), {"delim_whitespace": True}),
        (CLEAN, {"engine": "python", "low_memory": False, "memory_map": False, "na_filter": True}),
        (CLEAN, {"parse_dates": False, "skip_blank_lines": True, "float_precision": "round_trip"}),
        (CLEAN.replace(",", "::"), {"delimiter": "::"}),
        (CLEAN.replace("Dog", "'Dog'"), {"quotechar": "'"}),
        (CLEAN.replace("950", "950g"), {"converters": {"mass": lambda cell: cell.strip("g")}}),
        (CLEAN + "1,2,3,Dog\n", {"on_bad_lines": "skip"}),
        (CLEAN + "1,2,Dog\n", {"skiprows": lambda i: i == 4}),
        ("length,mass,kind,n\n" + ROWS.replace("\n", ",7\n"), {"usecols": [0, 1, 2]}),
        (CLEAN + "1,2,Dog\n", {"skipfooter": 1, "usecols": NAMES}),
        (re.sub(r"(\d+),([CD])", r"$\1,\2", CLEAN), {}),
        (CHINESE, {"saved_as": "gbk", "encoding": "gb18030", "label": "类别"}),
        (CLEAN.replace(",", "\t"), {"saved_as": "utf-16", "encoding": "utf-16"}),
        (CLEAN, {"saved_as": "utf-8-sig", "encoding": "utf-8"}),
    ],
)
def test_same_as_clean(read, text, options):
    assert_clean(*read(text, **options))


@pytest.mark.parametrize(
    "text, options, message",
    [
        (CLEAN, {"na_values": [-999]}, "No cell holds -999"),
        (CLEAN, {"na_values": {"width": [3]}}, "no column 'width'"),
        (CLEAN, {"seperator": ","}, "no option 'seperator'"),
        (CLEAN, {"groups": "mass"}, "tell tables.assess"),
        ("red,big,yes\nblue,big,no\nred,small,yes\n", {"label": -1}, "no header row"),
        (GERMAN, {"sep": ","}, "sep="),
        (CLEAN, {"thousands": "."}, "Line 2, column 'length': '1.5'"),
        (CLEAN.replace("1.5", "0.500"), {"thousands": "."}, "'0.500'"),
        (CLEAN.replace("3750", '"3,75"'), {"thousands": ","}, "'3,75'"),
        ('mass,kind\n"3,750",Cat\n950,Dog\n', {}, "'3,750'.*thousands=','"),
        (CLEAN, {"thousands": ".", "decimal": "."}, "cannot both"),
        (CLEAN.replace("950", "about 950"), {}, "Line 4, column 'mass': 'about 950'.*na_values"),
        ("Pets\n" + CLEAN.replace("\n3,950", "\n\n3,inf"), {"skiprows": 1}, "Line 6.*'inf'"),
        (CLEAN.replace("950", "10²"), {}, "'10²'"),
        (CLEAN.replace("2.25", "2,25"), {}, r"Line 3 has more cells.*skiprows=\[2\]"),
        (CLEAN.replace("1.5", "1,5"), {}, r"Line 2 has more cells.*skiprows=\[1\]"),
        (CLEAN.replace("2.25", "2,25"), {"index_col": False}, "Line 3 has more cells"),
        ("Pets\n" + CLEAN + "\n1,2,3,Dog\n", {"skiprows": 1}, "Line 7 has more cells"),
        (CLEAN.replace("Dog", '"Dog'), {}, "quotation mark"),
        (ROWS, {}, "no header row.*header=None"),
        (ROWS, {"label": -1}, "no header row.*header=None"),
        ("1,1,Cat\n" + ROWS, {}, "no header row"),
        ("mass,mass,kind\n" + ROWS, {}, "both named 'mass'.*names="),
        ("mass,mass ,kind\n" + ROWS, {}, "both named 'mass'"),
        ("kind,mass,kind\n" + ROWS, {}, "both named 'kind'"),
        ("\n\n" + CLEAN.replace("950", "x"), {}, "Line 6.*'x'"),
        ("400,400,kind\n" + ROWS, {}, "both named '400'"),
        (CHINESE, {"saved_as": "gbk", "encoding": "utf-8"}, "Leave out encoding="),
        (CLEAN, {"label": "mass", "features": ["length", "mass"]}, "gives the answer away"),
        (CLEAN, {"label": "species"}, "no column 'species'.*'length', 'mass', 'kind'"),
        (CLEAN, {"features": ["width"]}, "no column 'width'"),
        (CLEAN, {"exclude": ["length", "mass"]}, "No column is left"),
        ("Mass,MASS,kind\n" + ROWS, {"features": ["mass"]}, "columns are 'Mass', 'MASS'"),
        ("a,b,kind\n1,,Cat\n,2,Dog\n", {}, "Every row has a missing value"),
        ("Pets\n" + CLEAN + "Mean,2,Cat\n", {"skiprows": 1}, r"skiprows=\[0, 5\]"),
        (CLEAN + 2 * "1,2,3,Dog\n", {"skiprows": [4]}, r"skiprows=\[4, 5\]"),
        (GERMAN.replace("3750", "3.750"), {"decimal": ","}, r"thousands='\.'"),
        (HEADER, {}, "no rows"),
        ("", {}, "no rows"),
    ],
)
def test_the_cause_is_named(read, text, options, message):
    with pytest.raises((ValueError, TypeError), match=re.compile(message, re.DOTALL)):
        read(text, **options)


def test_a_workbook_is_read(tmp_path):
    path = tmp_path / "pets.XLSX"
    with pd.ExcelWriter(path, engine="openpyxl") as book:
        pd.DataFrame({"notes": ["weighed in May"]}).to_excel(book, sheet_name="a", index=False)
        table = pd.read_csv(io.StringIO(CLEAN + "1,,Dog"))
        table.to_excel(book, sheet_name="pets", index=False, startrow=2, startcol=1)
        book.sheets["pets"]["A1"] = "My pets"
    assert_clean(*tables.read(path, "kind", sheet_name="pets", sep=";"))
    assert_clean(*tables.read(path, 2, sheet_name=1, decimal=",", thousands="."))
    assert_clean(*tables.read(path, "kind", sheet_name=1, usecols="B:D", engine="openpyxl"))
    for options in ({}, {"sheet_name": "cats"}, {"sheet_name": 2}):
        with pytest.raises(ValueError, match="'a', 'pets'"):
            tables.read(path, "kind", **options)


def test_an_xls_file_is_read():
    assert_clean(*tables.read(Path(__file__).with_name("pets.xls"), "kind"))


def test_a_mat_file_is_refused_with_the_cause(tmp_path):
    savemat(tmp_path / "pets.mat", {"X": VALUES})
    with pytest.raises(ValueError, match="pets.mat is neither text nor a workbook"):
        tables.read(tmp_path / "pets.mat", "kind")


def test_an_ods_file_is_read(tmp_path):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ["".join(map(cell.format, line.split(","))) for line in CLEAN.split()]
    content = (
        "<office:document-content "
        + " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
        + '><office:body><office:spreadsheet><table:table table:name="pets">'
        + "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
        + "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(tmp_path / "pets.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", content)
    assert_clean(*tables.read(tmp_path / "pets.ods", "kind"))


def test_labels_merged_down_a_block(tmp_path, read):
    text = "x,kind\n.1,Cat\n.2,\n.3,\n.4,Dog\n.5,\n"
    assert read(text)[1].tolist() == ["Cat"] * 3 + ["Dog"] * 2
    assert read(text + ".6,Dog\n.7,Cat\n")[1].tolist() == ["Cat", "Dog", "Dog", "Cat"]
    with pd.ExcelWriter(tmp_path / "pets.xlsx", engine="openpyxl") as book:
        pd.read_csv(io.StringIO(text + ".6,Dog\n.7,\n")).to_excel(book, index=False)
        for cells in ("B2:B4", "B5:B6"):
            book.sheets["Sheet1"].merge_cells(cells)
    assert tables.read(tmp_path / "pets.xlsx", "kind")[1].tolist() == ["Cat"] * 3 + ["Dog"] * 3


def test_utf8_is_never_taken_for_another_encoding(read):
    words = ["Neë Nôdô-Voçsölü", "Zoë blue", "red"]
    assert (
        read("x,kind\n" + "".join(f"1.5,{word}\n" for word in words * 8))[1][:3].tolist() == words
    )


def test_ticks_are_yes_or_no(read):
    X, _ = read("tame,kind\nx,a\n,b\nX,a\n,a\n,b\n")
    assert X["tame"].tolist() == [1, 0, 1, 0, 0]


@pytest.mark.parametrize(
    "style",
    ["%d-%b-%y", "%d/%m/%Y", "%m/%d/%y", "%B %d, %Y", "%Y年%m月%d日", "%d.%m.%Y %H:%M", "%c"]
    + ["%m/%d/%Y %I:%M %p", "%Y-%m-%dT%H:%M:%SZ", "%a %d %b %Y"],
)
def test_dates_are_put_in_order(style):
    days = pd.Series(pd.date_range("2023-12-01", periods=40, freq="25h"))
    written = days.dt.strftime(style).sample(frac=1, random_state=0)
    assert as_dates(written).sort_values().index.tolist() == list(range(40))


@pytest.mark.parametrize("cells", [["10-19", "20-29"], ["A1", "B2"], ["May", "June"], ["1/2"]])
def test_other_text_is_no_date(cells):
    assert as_dates(pd.Series(cells)) is None


def test_a_compressed_file_is_read(tmp_path):
    pd.read_csv(io.StringIO(CLEAN)).to_csv(tmp_path / "pets.csv.gz", index=False)
    assert_clean(*tables.read(tmp_path / "pets.csv.gz", "kind"))


def test_dropped_rows_are_reported(read, capsys):
    assert_clean(*read(CLEAN + "NA,1,Cat\n7,8\n1.50,3750,Cat\n", keep_repeats=False))
    report = capsys.readouterr().out
    assert "Rows kept: 3" in report and "'Cat': 2, 'Dog': 1" in report
    assert "'length': 1 missing, written as 'NA' (line 5)" in report
    assert "'kind': 1 missing, written as '' (line 6)" in report
    assert "Repeated rows dropped: 1" in report and "'mass': 950 to 4100" in report


def test_a_mark_of_ones_own_is_quoted(read, capsys):
    assert_clean(*read(CLEAN + "-999,1,Cat\n", na_values=[-999]))
    assert "'length': 1 missing, written as '-999' (line 5)" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["pets.csv", "pets.xlsx"])
def test_a_missing_file_is_named_with_its_folder(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=re.escape(str(tmp_path / name))):
        tables.read(name, "kind")


def test_words_become_zeros_and_ones(read, capsys):
    X, y = read(
        "coat,tame,chip,kind\nred,yes,TRUE,a\ngrey,No,FALSE,b\nNone,no,,a\nNone,no,true,b\n"
    )
    assert X.to_dict("list") == {
        "coat=grey": [0, 1, 0],
        "coat=None": [0, 0, 1],
        "coat=red": [1, 0, 0],
        "tame=yes": [1, 0, 0],
        "chip=TRUE": [1, 0, 1],
    }
    assert y.tolist() == ["a", "b", "b"]
    assert capsys.readouterr().out.count("became 0/1 columns") == 3


@pytest.mark.parametrize(
    "written, options, labels, merged",
    [
        (["1.1", "1.10"], {}, ["1.1", "1.10"], False),
        (["01", "1"], {}, ["01", "1"], False),
        (["AA", "AA", "Aa", "b"], {}, ["AA", "AA", "AA", "b"], True),
        (["AA", "Aa", "aa"], {}, ["AA", "Aa", "aa"], False),
        (["AA", "Aa", "b"], {"merge_case": False}, ["AA", "Aa", "b"], False),
        (["+1", "1.0", "-1"], {}, [1, 1, -1], False),
        ([f"{label:.18e}" for label in (-1, 0, 1)], {}, [-1, 0, 1], False),
        (["1.000000", "0.000000"], {}, [1, 0], False),
        (["+", "-", "None"], {}, ["+", "-", "None"], False),
        (["Na", "K"], {}, ["Na", "K"], False),
        (["NA", "EU"], {"keep_default_na": False}, ["NA", "EU"], False),
        (["caf\u00e9", "cafe\u0301"], {}, ["caf\u00e9"] * 2, False),
    ],
)
def test_labels(read, capsys, written, options, labels, merged):
    text = "x,kind\n" + "".join(f"{i}.5,{label}\n" for i, label in enumerate(written))
    assert read(text, **options)[1].tolist() == labels
    assert ("were merged" in capsys.readouterr().out) == merged


RANDOM = np.random.default_rng(0)
KINDS = np.repeat(["Cat", "Dog"], 20)


def table_with(name, column):
    table = pd.DataFrame({name: column, "x": np.sin(np.arange(40)), "kind": KINDS})
    return table.to_csv(index=False)


@pytest.mark.parametrize(
    "name, column, reason",
    [
        ("n", np.arange(40), "row number"),
        ("n", np.arange(40.0)[::-1], "row number"),
        ("n", RANDOM.permutation(40) + 1001, "ID"),
        ("PatientID", RANDOM.integers(10**6, size=40), "ID"),
        ("学号", RANDOM.integers(10**6, size=40), "ID"),
        ("id", [f"A{i}" for i in range(40)], "ID"),
        ("note", [f"pet {i}" for i in range(40)], "too many for categories"),
        ("day", pd.date_range("2024-01-01", periods=4).repeat(10), "dates"),
        ("n", RANDOM.permutation(40) * 10 + 5000, "ID"),
        ("n", np.r_[1:40, 39], "row number"),
        ("code", np.repeat([7, 3], 20), "copy of the label"),
        ("answer", np.char.upper(KINDS), "copy of the label"),
        ("ticket", [f"PC {i}" if i % 4 == 0 else 7 * i for i in range(40)], "too many"),
        ("place", ["home"] * 40, "the same in every row"),
    ],
)
def test_a_column_is_left_out_unless_asked_for(read, capsys, name, column, reason):
    assert list(read(table_with(name, column))[0]) == ["x"]
    assert re.search(f"Left out: '{name}'.*{reason}", capsys.readouterr().out)
    assert read(table_with(name, column), features=[name, "x"])[0].columns[0].startswith(name)


@pytest.mark.parametrize(
    "name, column",
    [
        ("grams", RANDOM.choice(5000, 40, replace=False)),
        ("age", np.sort(RANDOM.integers(20, 50, 40))),
        ("humid", RANDOM.integers(100, size=40)),
        ("region_id", RANDOM.integers(3, size=40)),
        ("index", RANDOM.normal(size=40)),
    ],
)
def test_a_measurement_is_not_taken_for_an_id(read, name, column):
    assert list(read(table_with(name, column))[0]) == [name, "x"]


def test_columns_without_names_are_reported_by_number(read, capsys):
    read(table_with("n", np.arange(40)).partition("\n")[2], header=None, label=-1)
    report = capsys.readouterr().out
    assert "Left out: 0 looks like" in report and "np." not in report


def test_a_mostly_empty_column_costs_no_rows(read, capsys):
    assert read(table_with("notes", ["ill", "old"] + [""] * 38))[0].shape == (40, 1)
    assert "'notes' has a value in only 2 of 40 rows" in capsys.readouterr().out


@pytest.mark.parametrize(
    "column", [np.repeat(["purr", "mew", "bark", "howl"], 10), np.linspace(0, 1, 40)]
)
def test_a_column_that_settles_the_label_is_named(read, capsys, column):
    read(table_with("sound", column))
    assert "alone gives the label of every row: 'sound'" in capsys.readouterr().out


@pytest.mark.parametrize("sep, decimal", [",.", ";,"])
def test_what_lies_beyond_the_first_lines_is_read_alike(read, capsys, sep, decimal):
    text = "Pets\n" + HEADER + ROWS * 120 + HEADER + "\nNA,1,Cat\n-999.0,1,Dog\n1,2\n" + ROWS
    text = text.replace(",", sep).replace(".", decimal)
    assert read(text, na_values=[-999])[0].to_numpy().tolist() == VALUES * 121
    assert "2 missing, written as 'NA', '-999" in capsys.readouterr().out
    for last in ("inf,1,Cat", "lost,1,Cat", "1,2,Cat,5"):
        with pytest.raises(ValueError, match="Line 371"):
            read(text + last.replace(",", sep))
