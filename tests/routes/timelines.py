import uuid

from annotations.models import Timeline
from tracking.review.models import Correction


def requests(world):
    timeline = world.video.truth
    prediction = Timeline.objects.create(video=world.video, kind="prediction")
    prediction.slots.create(character=world.admiral, start=0, end=1)
    correction = Timeline.objects.create(video=world.video, kind="correction")
    Correction.objects.create(timeline=correction)
    earlier = Timeline.objects.create(video=world.video, kind="earlier")
    return [
        ("DELETE timelines/{id}/", earlier.pk, {}),
        ("POST timelines/{id}/start-from/", timeline.pk, {"json": {"prediction": prediction.pk}}),
        ("GET timelines/{id}/changes/", timeline.pk, {"params": {"since": 0}}),
        ("GET timelines/{id}/history/", timeline.pk, {}),
        ("POST timelines/{id}/restore/", timeline.pk, {"json": {"version": 0}}),
        ("GET videos/{id}/cuts/", world.video.pk, {}),
        ("GET videos/{id}/still/", world.video.pk, {"params": {"frame": 0}}),
        ("GET videos/{id}/same-camera/", world.video.pk, {"params": {"frame": 0}}),
        ("GET timelines/{id}/", timeline.pk, {}),
        ("POST timelines/{id}/edits/", timeline.pk, {"json": {"id": str(uuid.uuid4()), "base_version": 0}}),
        ("POST timelines/{id}/import/", timeline.pk, {"files": {"files": ("0.csv", b"start,end\n0,1\n")}}),
        ("GET timelines/{id}/export/", timeline.pk, {}),
        ("GET timelines/{id}/score/", timeline.pk, {}),
        ("GET timelines/{id}/disagreements/", timeline.pk, {}),
        ("GET videos/{id}/timelines/", world.video.pk, {}),
        ("POST corrections/{id}/promote/", correction.pk, {}),
    ]
