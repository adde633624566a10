"""The videos that a figure covers, and what it rests on in each."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from annotations.errors import UserError
from annotations.models import Project, Video
from tracking.overview.digests import PREDICTION, TRUTH
from tracking.overview.models import Digest
from tracking.overview.survey import Entry, Source, survey
from tracking.wording import count


@dataclass
class Scope:
    """`bases` has the videos that count, by id. `left_out` has the others, each with the reason."""

    project: Project
    bases: dict[int, tuple[Entry, Source]]
    left_out: list[dict[str, Any]]

    @classmethod
    def of(cls, project: Project, video: Video | None = None, rests_on: str | None = None) -> "Scope":
        if video and video.project_id != project.pk:
            raise UserError(f"{video.name} is not in {project.name}.")
        scope = cls(project, {}, [])
        for entry in survey(project):
            if video and video.pk != entry.id:
                continue
            if source := entry.basis(rests_on):
                scope.bases[entry.id] = entry, source
            elif entry.state == Video.State.MISSING:
                scope.leave_out(entry, "Its file is not attached.")
            elif entry.state != Video.State.READY:
                scope.leave_out(entry, "It is not ready.")
            else:
                lacks = {None: "ground truth or run", TRUTH: "ground truth", PREDICTION: "run"}
                scope.leave_out(entry, f"It has no {lacks.get(rests_on, rests_on)} yet.")
        return scope

    def leave_out(self, entry: Entry, reason: str) -> None:
        self.bases.pop(entry.id, None)
        self.left_out.append({"video": entry.id, "name": entry.name, "reason": reason})

    def read(self, *fields: str) -> Iterator[tuple[Entry, Source, list[Any]]]:
        """Those fields of each video's digest."""
        digests = Digest.objects.filter(pk__in=[source.timeline for _, source in self.bases.values()])
        found = {pk: values for pk, *values in digests.values_list("pk", *fields)}
        for entry, source in list(self.bases.values()):
            if source.timeline in found:
                yield entry, source, found[source.timeline]
            else:
                self.leave_out(entry, "Its timeline was just deleted.")

    @property
    def statement(self) -> str:
        """To be quoted with any figure that adds up these videos."""
        kinds = Counter(_kind_in_words(source) for _, source in self.bases.values())
        parts = [f"{kind} in {count(videos, 'video')}" for kind, videos in kinds.most_common()]
        words = f"Rests on {', '.join(parts)}." if parts else "Has no timeline to rest on."
        if self.left_out:
            words += f" Leaves out {count(len(self.left_out), 'video')}."
        return f"{words} The footage is synthetic." if self.project.synthetic else words

    def describe(self) -> dict[str, Any]:
        videos = [
            {
                **{"video": entry.id, "name": entry.name, "duration": entry.duration},
                **{"timeline": source.timeline, "kind": source.kind, "rests_on": source.name},
                **{"run": source.made and source.made.run, "counted_seconds": source.counted_seconds},
            }
            for entry, source in self.bases.values()
        ]
        return {"statement": self.statement, "videos": videos, "left_out": self.left_out}


def _kind_in_words(source: Source) -> str:
    if source.kind != TRUTH:
        return "a run" if source.kind == PREDICTION else "a correction"
    return f"{'' if source.finished else 'unfinished '}ground truth{source.truth_source}"
