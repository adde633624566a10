"""Timelines as the file formats read and write them."""

from annotations.formats.document import Appearance, Document, Lane, VideoFacts
from annotations.formats.reading import Reading
from annotations.formats.table import FORMATS
from annotations.formats.writing import as_download
from tests.support.slots import steady_clock

TWO_WAY = [name for name, each in FORMATS.items() if each.reads]
AWKWARD_NAMES = ['O\'Neil, "Jr" <&>', "=1+1", "../x", "Zoë 李 👀", "a_b 100% -->", "-5", "default"]


def video_of(clock, name="Zoë 李 👀.mp4"):
    return VideoFacts(name, clock, 640, 360)


VIDEO = video_of(steady_clock(frames=5000, rate=25))


def document_of(slots, video=VIDEO, **facts):
    """`slots` are by name."""
    lanes = [Lane(name, [Appearance(*each) for each in own]) for name, own in slots.items()]
    return Document(video, lanes, **facts)


def slots_of(document):
    return {lane.name: lane.slots for lane in document.lanes}


def written(format, document):
    return as_download(FORMATS[format], document)


def reading_of(name, content, video=VIDEO, /, **answers):
    return Reading.of({name: content.encode() if isinstance(content, str) else content}, video, answers)


def read(name, content, video=VIDEO, /, **answers):
    return slots_of(reading_of(name, content, video, **answers).document())


def read_back(format, document):
    """The format must be recognised by itself, and raise no question."""
    reading = reading_of(f"file{FORMATS[format].suffix}", written(format, document), document.video)
    assert reading.format.name == format
    return reading.document()
