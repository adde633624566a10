"""Tables of characters, starts and ends, as people type them and spreadsheets save them."""

import csv
import datetime
import io

import openpyxl
import pytest

from annotations.errors import UserError
from annotations.formats.source import AmbiguousError
from tests.support.documents import AWKWARD_NAMES, document_of, read, reading_of, video_of, written
from tests.support.slots import steady_clock

VIDEO = video_of(steady_clock(frames=1000, rate=10), "film.mp4")
CLEAN = "character,start,end\nZoë,1,2.5\nBen,62.5,70\n"
BODY = CLEAN.partition("\n")[2]
SLOTS = {"Zoë": [(10, 25)], "Ben": [(625, 700)]}

SPELLINGS = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "a spreadsheet's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "a title": f"Episode 2, take 1\n\n{CLEAN}",
    "no header": BODY,
    "no header, names last": "1,2.5,Zoë\n62.5,70,Ben\n",
    "other letter case": f"CHARACTER,Start,END\n{BODY}ZOË,1,2\n",
    "other titles and order": "End time (s),Speaker,Begin time (s)\n2.5,Zoë,1\n70,Ben,62.5\n",
    "titles in another language": f"Figur,Anfang,Ende\n{BODY}",
    "row numbers": ",character,start,end\n0,Zoë,1,2.5\n1,Ben,62.5,70\n",
    "a duration": "name,onset,duration\nZoë,1,1.5\nBen,62.5,7.5\n",
    "milliseconds": "name,start_ms,end_ms\nZoë,1000,2500\nBen,62500,70000\n",
    "minutes and seconds": "character,start,end\nZoë,0:01,0:02.5\nBen,1:02.5,1:10\n",
    "subtitle times": "character,start,end\nZoë,00:00:01,000,00:00:02,500\nBen,00:01:02,500,00:01:10,000\n",
    "quotes and spaces": 'character, start, end\n "Zoë", "1" , 2.5 \nBen ,62.5,70',
    "hundredths that can't be frames": "Zoë,00:00:01:00,00:00:02:50\nBen,00:01:02:50,00:01:10:00\n",
    "unsorted and overlapping": f"{CLEAN}Ben,65,70\nZoë,1,2\nBen,62.5,66\n",
    "a row of units": "name,start,end\n-,ms,(ms)\nZoë,1000,2500\nBen,62500,70000\n",
    "a row of sums": f"{CLEAN}Total,63.5,72.5\n",
    "a fence": f"```csv\n{CLEAN}```\n",
    "full-width letters": f"{CLEAN}\uff22\uff45\uff4e,65,70\n",
    "two tables joined": CLEAN * 2,
    "rows of another video": "video,name,start,end\nfilm,Zoë,1,2.5\nfilm,Ben,62.5,70\nother,Cy,1,999\n",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_clean_tables_slots(name):
    assert read("slots.csv", SPELLINGS[name], VIDEO) == SLOTS


def test_an_end_just_past_the_video_is_clamped():
    assert read("slots.csv", "Ben,99,100.004", VIDEO) == {"Ben": [(990, 1000)]}


def test_a_table_with_no_names_is_called_as_its_file_is():
    assert read("Ada.csv", "start,end\n1,2\n", VIDEO) == {"Ada": [(10, 20)]}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("\nBen,9,8\n", "row 5: the end, 8, is before the start, 9"),
        ("Ben,90,500\n", "row 4: 500 is past the end of the video"),
        (",1,2\n", "row 4: the character's name is missing"),
        ("Ben,1\n", "row 4: the end is missing"),
        ("Ben,soon,2\n", "row 4: the start, 'soon', is not a time"),
        ("Ben,1,5,2,5\n", "row 4: commas may be decimal marks"),
    ],
)
def test_a_faulty_row_is_named(rows, message):
    with pytest.raises(UserError, match=f"^slots.csv, {message}"):
        read("slots.csv", CLEAN + rows, VIDEO)


def test_a_name_in_another_encoding_is_not_garbled():
    with pytest.raises(UserError, match=r"row 2: .* Save the file again as UTF-8"):
        read("slots.csv", CLEAN.encode("cp1252"), VIDEO)


def test_four_part_times_are_asked_about_unless_the_values_settle_it():
    table, steady = "Ada,00:00:01:20,00:00:02:04", video_of(steady_clock(1000, 25))
    with pytest.raises(AmbiguousError, match="hundredths or frames"):
        read("slots.csv", table, steady)
    assert read("slots.csv", table, steady, times="frames") == {"Ada": [(45, 54)]}
    assert read("slots.csv", table, steady, times="hundredths") == {"Ada": [(30, 51)]}
    assert read("slots.csv", "Ada,00:00:01:00,00:00:02:00", steady) == {"Ada": [(25, 50)]}


def test_at_29_97_fps_even_whole_seconds_are_in_doubt_but_drop_frame_timecodes_are_not():
    ntsc = video_of(steady_clock(20_000, 30000 / 1001))
    with pytest.raises(AmbiguousError):
        read("slots.csv", "Ada,00:01:00:00,00:10:00:00", ntsc)
    assert read("slots.csv", "Ada,00:01:00;02,00:10:00;00", ntsc) == {"Ada": [(1800, 17982)]}


def test_a_character_may_be_called_total():
    assert read("slots.csv", f"{CLEAN}Total,3,4", VIDEO) == SLOTS | {"Total": [(30, 40)]}


def test_it_asks_whether_a_stray_full_stop_makes_another_character():
    table = "Ben,1,2\nBen.,3,4\n"
    with pytest.raises(AmbiguousError, match="names=same"):
        read("slots.csv", table, VIDEO)
    assert read("slots.csv", table, VIDEO, names="same") == {"Ben": [(10, 20), (30, 40)]}
    assert list(read("slots.csv", table, VIDEO, names="different")) == ["Ben", "Ben."]


def test_it_asks_which_column_holds_the_names():
    table = "Actor,Role,start,end\nSam,Ben,1,2\n"
    with pytest.raises(AmbiguousError, match=r"column=1 \(Actor\) or column=2 \(Role\)"):
        read("slots.csv", table, VIDEO)
    assert read("slots.csv", table, VIDEO, column="2") == {"Ben": [(10, 20)]}


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_may_hold_numbers_text_and_times_of_day():
    rows = [
        ["Episode 2"],
        [],
        ["Character", "Start", "End"],
        ["Zoë", 1, "0:02.5"],
        ["Ben", datetime.time(0, 1, 2, 500_000), datetime.timedelta(seconds=70)],
    ]
    assert read("slots.xlsx", workbook(About=[["Read me"]], Slots=rows), VIDEO) == SLOTS
    with pytest.raises(UserError, match="row 6: the end, 8, is before"):
        read("slots.xlsx", workbook(Slots=[*rows, ["Ben", 9, 8]]), VIDEO)


def test_a_workbook_of_several_sheets_asks_which():
    file = workbook(First=[["Ada", 1, 2]], Second=[["Ben", 3, 4]])
    with pytest.raises(AmbiguousError, match="sheet=First or sheet=Second"):
        read("slots.xlsx", file, VIDEO)
    reading = reading_of("slots.xlsx", file, VIDEO, sheet="Second")
    assert ([lane.name for lane in reading.document().lanes], reading.skipped) == (
        ["Ben"],
        ["Other sheets (1)"],
    )


def test_a_stray_cell_far_away_is_refused_before_it_fills_the_memory():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["CA1000000"] = 1
    book.save(file)
    with pytest.raises(UserError, match="reaches column CA and row 1,000,000"):
        read("slots.xlsx", file.getvalue())


def test_names_are_never_formulas_in_a_spreadsheet():
    document = document_of({name: [(0, 25)] for name in AWKWARD_NAMES})
    _, *rows = csv.reader(io.StringIO(written("csv", document).decode("utf-8-sig")))
    assert [row[0] for row in rows[:3]] == ['O\'Neil, "Jr" <&>', "'=1+1", "../x"]
    _, *cells = openpyxl.load_workbook(io.BytesIO(written("xlsx", document))).active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in AWKWARD_NAMES]
