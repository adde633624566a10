"""What a user does and sees, in the words of the tests."""

import base64
import io
import re
import zipfile
from contextlib import contextmanager

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.support.videos import frame_number

# Waits that cover loading or downloading models. The limit only ends a test that would hang.
MODELS = {"timeout": 480_000}
MARK_LANES = ("Cuts", "Done", "Unsure")

_TRANSFER = """files => {
    const transfer = new DataTransfer();
    for (const [name, data] of files)
        transfer.items.add(new File([Uint8Array.from(atob(data), letter => letter.charCodeAt(0))], name));
    return transfer;
}"""


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def item(page, name):
    """The card of a project, a video or a character."""
    return page.get_by_role("listitem", name=name, exact=True)


def pick(page, opener, paths):
    with page.expect_file_chooser() as chooser:
        opener.click()
    chooser.value.set_files(paths)


def _transfer(page, paths):
    files = [(path.name, base64.b64encode(path.read_bytes()).decode()) for path in paths]
    return page.evaluate_handle(_TRANSFER, files)


def drop(target, *paths):
    target.dispatch_event("drop", {"dataTransfer": _transfer(target.page, paths)})


def paste(page, *paths):
    script = "clipboardData => document.dispatchEvent(new ClipboardEvent('paste', {clipboardData}))"
    page.evaluate(script, _transfer(page, paths))


def upload(page, *paths):
    pick(page, button(page, "Add videos"), paths)


def add_character(page, name):
    field = page.get_by_label("New character's name")
    field.fill(name)
    field.press("Enter")
    expect(button(page, name)).to_have_attribute("aria-pressed", "true")
    field.press("Escape")


def found_faces(page, name):
    return item(page, name).get_by_role("button", name=re.compile(": face found$"))


def sign_in(page, username, password):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_label("Password").press("Enter")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def point_in(locator, across, down=0.5):
    box = locator.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


class Workspace:
    def __init__(self, page):
        self.page = page
        self.video = page.locator("video")
        self.saving = page.get_by_role("status", name="Saving")
        expect(self.video).to_have_attribute("data-frame", re.compile(r"\d+"))
        self._id = re.search(r"/videos/(\d+)", page.url)[1]
        self.details = page.request.get(f"/api/videos/{self._id}/").json()

    @classmethod
    def open(cls, page, name):
        page.get_by_role("link", name=name, exact=True).click(timeout=120_000)
        return cls(page)

    def second_tab(self):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        return Workspace(page)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def go_to(self, frame):
        field = self.page.get_by_role("textbox", name="Frame")
        field.fill(str(frame))
        field.press("Enter")
        self.expect_frame(frame)

    def expect_frame(self, frame):
        expect(self.video).to_have_attribute("data-frame", str(frame))
        expect(self.page.get_by_role("textbox", name="Frame")).to_have_value(str(frame))

    def number_in_picture(self):
        address = self.page.wait_for_function("""() => {
            const video = document.querySelector("video");
            // At any moment, the proxy may be taking over.
            if (video.readyState < 2 || video.ariaBusy === "true") return null;
            const canvas = Object.assign(document.createElement("canvas"), {width: 160, height: 96});
            canvas.getContext("2d").drawImage(video, 0, 0, 160, 96);
            return canvas.toDataURL();
        }""").json_value()
        picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
        return frame_number(np.asarray(picture.convert("RGB")))

    def lane(self, name, kind="Ground truth of"):
        return self.page.get_by_label(f"{kind} {name}:")

    def at(self, name, frame):
        """Where a frame edge is in a lane, with the whole video in view."""
        lane = self.page.get_by_role("img", name=f"{name}:") if name in MARK_LANES else self.lane(name)
        return point_in(lane, frame / self.details["frames"])

    def drag(self, name, start, end):
        drag(self.page, self.at(name, start), self.at(name, end))

    def click(self, name, frame):
        self.page.mouse.click(*self.at(name, frame + 0.5))

    @contextmanager
    def holding(self, key):
        self.page.keyboard.down(key)
        yield
        self.page.keyboard.up(key)

    def saved(self):
        """The server's slots for each character in turn, once the page says that all is saved."""
        slots = self.timeline()["slots"]
        cast = self.page.request.get(f"/api/characters/?project={self.details['project']}").json()["results"]
        return [[(s["start"], s["end"]) for s in slots if s["character"] == each["id"]] for each in cast]

    def timeline(self):
        expect(self.saving).to_have_text("Saved")
        return self.page.request.get(f"/api/timelines/{self.details['truth']}/").json()

    def stretches(self, state):
        return [
            (each["start"], each["end"]) for each in self.timeline()["stretches"] if each["state"] == state
        ]

    def cuts(self):
        expect(self.saving).to_have_text("Saved")
        return self.page.request.get(f"/api/videos/{self._id}/cuts/").json()["frames"]

    def export(self, timeline, *items):
        """Follows the export menu's items, and returns the download."""
        button(self.page, f"Export {timeline.lower()}").click()
        with self.page.expect_download() as download:
            for name in items:
                self.page.get_by_role("menuitem", name=re.compile(f"^{name}")).click()
        return download.value

    def download(self, timeline, folder):
        with zipfile.ZipFile(self.export(timeline, "CFIV").path()) as archive:
            archive.extractall(folder)
        return folder
