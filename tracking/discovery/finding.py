"""The job that analyses a video: it finds the cuts and the people, and leaves the cache ready for runs."""

import time
from collections.abc import Callable, Sequence

from django.db import transaction

from annotations.cuts import record_detected
from annotations.embeddings import compare_faces_soon, pack
from annotations.faces import write_portrait
from annotations.jobs.lease import Lease
from annotations.media.pictures import write_jpeg
from annotations.media.probe import probe
from annotations.models import Job, Video
from annotations.outages import skipped_in_outage
from tracking.discovery.growing import grow_groups
from tracking.discovery.models import Appearance
from tracking.discovery.naming import complete_pictures
from tracking.engine import chunks
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.discovery.people import Person
from tracking.engine.discovery.run import analyse_alone, people_in
from tracking.engine.discovery.stills import cut_stills
from tracking.runs import caching
from tracking.toolkits import toolkit_for

STAGE, ANALYSIS_SHARE = "Finding shots and people", 0.97
# Each instalment groups all the faces again, so a film's come less and less often.
PAUSE_SECONDS, PAUSE_PER_SECOND_GROUPING = 2, 20


def find_groups(lease: Lease) -> None:
    finder = _Finder(lease)
    with caching(finder.video):
        analysis = analyse_alone(finder.file, finder.toolkit, finder.report, finder.show_opening)
    finder.finish(analysis)


def help_to_analyse(video: Video, lease: Lease) -> None:
    with caching(video):
        analyse_alone(
            probe(video.original, video.name), toolkit_for(lease), lambda share: _report(lease, share)
        )


def _report(lease: Lease, share: float) -> None:
    lease.give_way_to(Job.Kind.TRACK)
    lease.progress(STAGE, share * ANALYSIS_SHARE)


class _Finder:
    """Stores what is found in instalments, so that a long video can be worked on meanwhile."""

    def __init__(self, lease: Lease) -> None:
        self._lease, self._discovery = lease, lease.job.discovery
        self._rows = Appearance.objects.filter(group__discovery=self._discovery)
        self.video, self.toolkit = self._discovery.video, toolkit_for(lease)
        self.file = probe(self.video.original, self.video.name)
        self._share, self._due = 0.0, 0.0

    def report(self, share: float) -> None:
        self._share = share
        _report(self._lease, share)

    def show_opening(self, analysis: Analysis) -> None:
        if len(chunks.plan(self.file)) <= chunks.FEWEST or time.monotonic() < self._due:
            return
        with skipped_in_outage("Storing the people found so far"):
            # An earlier attempt got further.
            if self._rows.filter(track__gte=len(analysis)).exists():
                return
            started = time.monotonic()
            people = people_in(analysis, self.toolkit.choice)
            pause = PAUSE_SECONDS + PAUSE_PER_SECOND_GROUPING * (time.monotonic() - started)
            new = self._cut_out(analysis, people, lambda _: self.report(self._share))
            with transaction.atomic():
                self._lease.write()
                self._store(analysis, people, new)
                record_detected(self.video, analysis.cuts.tolist(), until=analysis.clock.frames)
            self._due = time.monotonic() + pause

    def finish(self, analysis: Analysis) -> None:
        def report(done: float) -> None:
            self._lease.progress("Cutting out faces", ANALYSIS_SHARE + (1 - ANALYSIS_SHARE) * done)

        people = people_in(analysis, self.toolkit.choice)
        new = self._cut_out(analysis, people, report)
        with self._lease.finishing():
            self._store(analysis, people, new)
            record_detected(self.video, analysis.cuts.tolist())
            for group in self._discovery.groups.filter(character__isnull=False):
                complete_pictures(group)

    def _stored_tracks(self, analysis: Analysis) -> set[int] | None:
        """None if they are another analysis's, begun on other hardware or by an earlier version."""
        stored = dict(self._rows.values_list("track", "embedding"))
        same = all(
            track < len(analysis) and bytes(embedding) == pack(analysis.tracks["face"][track])
            for track, embedding in stored.items()
        )
        return set(stored) if same else None

    def _cut_out(
        self, analysis: Analysis, people: Sequence[Person], report: Callable[[float], None]
    ) -> list[Appearance]:
        """Unsaved rows for the tracks that have none. Their pictures are in the scratch folder."""
        tracks = {track for person in people for track in person.tracks.tolist()}
        tracks -= self._stored_tracks(analysis) or set()
        scratch, rows = self._lease.scratch(), list[Appearance]()
        for still in cut_stills(self.file, analysis, tracks):
            report(len(rows) / len(tracks))
            row = Appearance(
                track=still.track,
                quality=float(analysis.tracks["quality"][still.track]),
                embedding=pack(analysis.tracks["face"][still.track]),
                frame=still.frame,
                left=still.left,
                top=still.top,
                box=list(still.box),
            )
            write_jpeg(still.image, row.picture_in(scratch))
            write_portrait(row.picture_in(scratch), still.box, row.portrait_in(scratch))
            rows.append(row)
        return rows

    def _store(self, analysis: Analysis, people: Sequence[Person], new: list[Appearance]) -> None:
        discovery = self._discovery
        if self._stored_tracks(analysis) is None:
            discovery.groups.all().delete()
        grow_groups(discovery, people, new)
        if discovery.embedder != self.toolkit.choice.face_embedder:
            discovery.embedder = self.toolkit.choice.face_embedder
            discovery.save(update_fields=["embedder"])
            compare_faces_soon(self.video.project)
        discovery.folder.mkdir(exist_ok=True)
        for picture in list(self._lease.scratch().iterdir()):
            picture.replace(discovery.folder / picture.name)
