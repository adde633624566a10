import re
from xml.etree import ElementTree

from annotations.timeline.slots import Slot
from tests.support.slots import steady_clock
from tracking.engine.rendering.chart import timeline_svg


def test_in_a_film_thirty_characters_have_thirty_colours_and_one_frame_shows():
    lanes = {who: [Slot(90_000, 90_001)] for who in range(30)}
    chart = ElementTree.fromstring(timeline_svg({"predicted": lanes}, None, steady_clock(180_000, 25)))
    bars = chart.findall("{*}path[@fill]")
    assert len({bar.get("fill") for bar in bars}) == 30
    assert re.match(r"M(\S+) .*H(\S+)V", bars[0].get("d")).groups() == ("620.00", "620.50")
