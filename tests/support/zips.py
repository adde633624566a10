import io
import zipfile


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    """A name that is bytes is written as it is, with no word of its encoding, as many tools do."""
    packed, raw = io.BytesIO(), {}
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for number, (name, content) in enumerate(files.items()):
            if isinstance(name, bytes):
                stand_in = str(number).rjust(len(name), "#")
                raw[stand_in.encode()], name = name, stand_in
            archive.writestr(name, content)
    data = packed.getvalue()
    for stand_in, name in raw.items():
        data = data.replace(stand_in, name)
    return data
