import io
import json

from PIL import Image

from annotations.models import Character
from tests.support.zips import zipped
from tests.web_helpers import admiral_photo, blank_photo, encoded, pilot_photo, stored_files

ADMIRAL, PILOT, BLANK = (encoded(photo()) for photo in (admiral_photo, pilot_photo, blank_photo))


def send(client, project, files, **fields):
    form = {"project": project.pk, "paths": json.dumps(list(files)), **fields}
    return client.post(
        "/api/characters/import/", data=form, files=[("files", each) for each in files.items()]
    )


def outcome(response):
    return [(each["name"], each["created"], len(each["faces"])) for each in response.json()["characters"]]


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def test_a_zip_from_a_mac_gives_ready_faces_however_its_pictures_were_saved(owner, project, admiral, work):
    photo, turned = Image.fromarray(admiral_photo()), Image.Exif()
    turned[0x0112] = 6
    pictures = {
        "turned.JPG": saved(photo.rotate(90), "JPEG", exif=turned),
        "alpha.PNG": saved(photo.convert("RGBA"), "PNG"),
        "a.webp": saved(photo, "WEBP"),
        "a.heic": saved(photo, "HEIF"),
        "grey.png": saved(photo.convert("L"), "PNG"),
        "cmyk.jpg": saved(photo.convert("CMYK"), "JPEG"),
        "small.png": saved(photo.crop((60, 30, 210, 180)).resize((40, 40)), "PNG"),
        ".DS_Store": b"",
    }
    files = {f"Cast/ADMIRAL/{name}": content for name, content in pictures.items()}
    files |= {"Cast/Zoë 李 👀/1.png".encode(): PILOT, "__MACOSX/Cast/ADMIRAL/._a.webp": b""}
    response = send(owner, project, {"Cast.zip": zipped(files)})
    assert (outcome(response), response.json()["skipped"]) == (
        [("Admiral", False, 7), ("Zoë 李 👀", True, 1)],
        [],
    )

    work()
    faces = owner.get(f"/api/characters/{admiral.pk}/").json()["faces"]
    assert {face["state"] for face in faces} == {"ready"}
    assert [face["name"] for face in faces if face["tiny"]] == ["small.png"]


def test_a_cfiv_folder_takes_its_names_as_written_into_one_videos_cast(owner, project, video):
    names = ['O\'Neil, "Jr" <&>', "=1+1", "../x"]
    files = {f"vct1/face/{number}_0.png": picture for number, picture in enumerate([ADMIRAL, PILOT, BLANK])}
    files["vct1/characters.json"] = json.dumps(dict(enumerate(names))).encode("utf-8-sig")
    assert outcome(send(owner, project, files, video=video.pk)) == [(name, True, 1) for name in names]
    assert [(each.name, each.regular) for each in video.cast.all()] == [(name, False) for name in names]


def test_the_same_drop_again_adds_nothing_but_another_videos_number_is_another_person(owner, project):
    send(owner, project, {"0_0.png": ADMIRAL})
    again = send(owner, project, {"0_0.png": ADMIRAL})
    assert (outcome(again), again.json()["characters"][0]["repeats"]) == ([("Character 0", False, 0)], 1)
    assert outcome(send(owner, project, {"0_0.png": PILOT})) == [("Character 0 (2)", True, 1)]


def test_a_bad_picture_is_named_and_makes_no_character_while_the_rest_go_in(owner, project):
    response = send(owner, project, {"Ada/1.png": ADMIRAL, "Ada/2.png": b"", "Ben/1.png": PILOT[:999]})
    assert outcome(response) == [("Ada", True, 1)]
    assert [line.split()[0] for line in response.json()["skipped"]] == ["Ada/2.png", "Ben/1.png"]
    assert Character.objects.count() == 1


def test_a_zip_from_windows_is_read_in_the_browsers_language(owner, project):
    files = {"cast.zip": zipped({"李雷/1.png".encode("gbk"): PILOT})}
    assert "Windows code page" in send(owner, project, files).json()["detail"]
    owner.headers["Accept-Language"] = "zh-CN,zh;q=0.9"
    assert outcome(send(owner, project, files)) == [("李雷", True, 1)]


def test_a_fault_in_a_zip_a_path_or_a_name_imports_nothing(owner, project, media):
    for files, cause in [
        ({"a.zip": zipped({"Ben/1.png": PILOT, "../1.png": PILOT})}, "leads out"),
        ({"a.zip": b"text"}, "a.zip is not a zip"),
        ({"../Ben/1.png": PILOT}, "leads out"),
        ({"B\nen/1.png": PILOT}, "line break"),
        ({f"Ben/{number}.png": b"" for number in range(1000)}, "at most 500"),
        ({"face/0_0.png": PILOT, "characters.json": b"{"}, "not valid JSON"),
        ({"a.zip": zipped({f"Ben/{number}.png": b"" for number in range(500)})}, "at most 500 pictures"),
    ]:
        assert cause in send(owner, project, {"Ada/1.png": ADMIRAL, **files}).json()["detail"]
    assert "one path for each" in send(owner, project, {"Ada/1.png": ADMIRAL}, paths="[]").json()["detail"]
    assert (Character.objects.count(), stored_files(media)) == (0, [])
