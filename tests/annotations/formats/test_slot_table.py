import pytest

from annotations.errors import UserError
from annotations.formats.slot_table import read_slot_table
from annotations.timeline.slots import Slot
from tests.support.slots import steady_clock

CLOCK = steady_clock(frames=1000, rate=10)
CLEAN = "start,end\n00:00:01:00,00:00:02:50\n00:01:02:50,00:01:10:00\n"
BODY = CLEAN.partition("\n")[2]


def read(table):
    return read_slot_table("0.csv", table if isinstance(table, bytes) else table.encode(), CLOCK)


SPELLINGS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "byte-order mark and no header": BODY.encode("utf-8-sig"),
    "a spreadsheet's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "a header in a Windows code page": f"Début,Fin\n{BODY}".encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,\n\n"),
    "a title": f"Episode 2, character 0\n\n{CLEAN}",
    "a separator hint": f"sep=;\n{CLEAN.replace(',', ';')}",
    "no header": BODY,
    "other letter case": CLEAN.upper(),
    "a numbered header": f"0,1\n{BODY}",
    "a column of row numbers": ",start,end\n0,1,2.5\n1,62.5,70\n",
    "more columns": 'in,out,note\n1,2.5,"sits; waves, 3 times"\n62.5,70\n',
    "quotes and spaces": 'start, end\n"00:00:01:00", "00:00:02:50"\n 00:01:02:50 , 00:01:10:00 ',
    "minutes and seconds": "start,end\n0:01,0:02.5\n1:02.5,1:10\n",
    "subtitle times": "start;end\n00:00:01,000;00:00:02,500\n00:01:02,500;00:01:10,000\n",
    "subtitle times between commas": "start,end\n00:00:01,000,00:00:02,500\n00:01:02,500,00:01:10,000\n",
    "plain seconds": "1,2.5\n62.5,70\n",
    "exponents": "1E+00,2.5E+00\n6.25e1,70\n",
    "full-width digits": "\uff11,\uff12\uff0e\uff15\n62.5,70\n",
    "decimal commas": "1,0;2,5\n62,5;70,0\n",
    "unsorted and overlapping": "start,end\n65,70\n1,2.5\n62.5,66\n1,2.5\n",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_clean_tables_slots(name):
    assert read(SPELLINGS[name]) == [Slot(10, 25), Slot(625, 700)]


@pytest.mark.parametrize("table", ["start,end\n", "Character 3\nstart;end\n"])
def test_a_table_with_no_rows_is_a_character_who_never_appears(table):
    assert read(table) == []


def test_an_end_just_past_the_video_is_clamped():
    assert read("99,100.08") == [Slot(990, 1000)]


def test_a_slot_shorter_than_a_frame_keeps_that_frame():
    assert read("1.01,1.03") == [Slot(10, 11)]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("start,end\n1,2\n\n9,8\n", "row 4: the end, 8, is before the start, 9"),
        ("start,end\n1,2\n90,500\n", "row 3: 500 is past the end of the video, at 100.00 s"),
        ("start,end\n1,2\n3\n", "row 3: the end is missing"),
        ("start,end\n-1,2\n", "row 2: the start, '-1', is not a time"),
        ("start,end\n1,nan\n", "row 2: the end, 'nan', is not a time"),
        ("start,end\nsoon,later\n", "row 2: the start, 'soon', is not a time"),
        ("start,end\n00:00:01:500,00:00:02:000\n", "row 2: the start, '00:00:01:500', is not a time"),
        ("00:00:0l:00,00:00:02:00\n3,4\n", "row 1: the start, '00:00:0l:00', is not a time"),
        ("start,end\n1,5,2,5\n", "row 2: commas may be decimal marks or separators"),
        ("start_frame,end_frame\n10,25\n", "row 2: the header says frames"),
        ("", "is empty"),
        ("Dear colleague\n", "is not a table of start and end times"),
        (b"PK\x03\x04\0\0", "is not a text table"),
    ],
)
def test_a_faulty_table_is_refused_with_its_row(table, message):
    with pytest.raises(UserError) as raised:
        read(table)
    assert str(raised.value).startswith("0.csv")
    assert message in str(raised.value)


def test_a_table_past_the_limit_is_refused():
    with pytest.raises(UserError, match="over the limit of 10 MB"):
        read(b"1,2\n" * 3_000_000)
