"""A team's steps, through the API."""

import uuid

from tests.web_helpers import slot


def assign(client, video, *annotators):
    """Returns the address of each annotator's timeline."""
    body = {"videos": [video.pk], "annotators": [each.user.pk for each in annotators]}
    client.post("/api/assignments/", json=body).raise_for_status()
    return [f"/api/timelines/{video.timelines.get(annotator=each.user).pk}/" for each in annotators]


def mark(client, timeline, *slots, done=None, unsure=None, **more):
    spans = {"done": done, "unsure": unsure}
    body = {
        "id": str(uuid.uuid4()),
        "base_version": client.get(timeline).json().get("version", 0),
        "put": [each if isinstance(each, dict) else slot(*each) for each in slots],
        "stretches": [
            {"id": str(uuid.uuid4()), "state": state, "start": span[0], "end": span[1]}
            for state, span in spans.items()
            if span
        ],
    }
    return client.post(f"{timeline}edits/", json=body | more)


def move(client, timeline, name, **more):
    version = client.get(timeline).json().get("version", 0)
    return client.post(f"{timeline}standing/", json={"move": name, "version": version} | more)


def slots_in(client, timeline):
    return [(each["character"], each["start"], each["end"]) for each in client.get(timeline).json()["slots"]]
