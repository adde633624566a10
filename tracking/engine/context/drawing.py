"""The boxes to draw over the video."""

import numpy as np

from tracking.engine.box_tracks import NOBODY, BoxTracks
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.part import Naming
from tracking.engine.context.naming.presence import track_spans

WORTH_SHOWING = 0.4  # the mean detector score from which an unnamed track is probably a person


def box_tracks(analysis: Analysis, naming: Naming, cast: list[int]) -> BoxTracks:
    """Each track's first and last boxes are held for the frames that their samples stand for."""
    spans, seen = track_spans(analysis), analysis.sightings
    rows = np.concatenate([np.arange(len(analysis.owners)), analysis.bounds[:-1], analysis.bounds[1:] - 1])
    frames = np.concatenate([seen["frame"], spans[:, 0], spans[:, 1] - 1])
    score = np.maximum(analysis.means["body_score"], analysis.means["face_score"])
    shown = (naming.names != NOBODY) | (score > WORTH_SHOWING)
    _, distinct = np.unique(np.stack([analysis.owners[rows], frames]), axis=1, return_index=True)
    kept = distinct[shown[analysis.owners[rows[distinct]]]]
    rows, tracks = rows[kept], analysis.owners[rows[kept]]
    faces = np.where(seen["face_score"][rows, None] > 0, seen["face"][rows], np.float32("nan"))
    characters = np.array([*cast, NOBODY])[naming.names[tracks]]
    return BoxTracks(tracks, frames[kept], characters, faces, seen["body"][rows])
