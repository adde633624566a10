import uuid


def requests(world):
    timeline = world.video.truth
    return [
        ("GET timelines/{id}/", timeline.pk, {}),
        ("POST timelines/{id}/edits/", timeline.pk, {"json": {"id": str(uuid.uuid4()), "base_version": 0}}),
        ("POST timelines/{id}/import/", timeline.pk, {"files": {"files": ("0.csv", b"start,end\n0,1\n")}}),
        ("GET timelines/{id}/export/", timeline.pk, {}),
        ("GET timelines/{id}/score/", timeline.pk, {}),
    ]
