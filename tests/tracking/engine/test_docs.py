import shutil

from tests.support.docs import run_example
from tests.web_helpers import admiral_photo, encoded, pilot_photo


def test_the_lines_that_use_the_engine_from_python_work(scenes_file, tmp_path):
    shutil.copy(scenes_file, tmp_path / "film.mp4")
    (tmp_path / "face").mkdir()
    for number, photo in enumerate([admiral_photo(), pilot_photo()]):
        (tmp_path / "face" / f"{number}_front.png").write_bytes(encoded(photo))

    printed = run_example("The engine from Python", tmp_path)

    rows = [[round(float(word), 3) for word in line.split()] for line in printed.splitlines()]
    assert rows == [[0, 0, 0.5], [0, 1, 2], [1, 0.5, 1.5]]
