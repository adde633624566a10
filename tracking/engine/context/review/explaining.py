"""Tracing each named track back, by its strongest resemblances, to a picture or a pinned track."""

import numpy as np

from tracking.engine.arrays import Arrays
from tracking.engine.context.naming.forest import widest_paths
from tracking.engine.context.naming.part import CONTEXT, SAME_FACE, Naming, Part
from tracking.engine.context.naming.weights import Weights
from tracking.engine.reasons import LINKS, NONE


def explain(part: Part, naming: Naming, weights: Weights, pictures: int) -> Arrays:
    """One window's Reasons. References after the first `pictures` were learnt from the film."""
    window, likeness = part.window, part.likeness.weigh(weights)
    owners = np.concatenate([naming.names, window.references.owners])
    is_source = np.isin(np.arange(len(owners)), list(part.pinned)) | (np.arange(len(owners)) >= window.tracks)
    parents = np.arange(len(owners))
    for place in np.unique(naming.names[naming.names >= 0]).tolist():
        nodes = np.flatnonzero(owners == place)
        parents[nodes] = nodes[widest_paths(likeness[np.ix_(nodes, nodes)], is_source[nodes])]
    tracks, parents = np.arange(window.tracks), parents[: window.tracks]
    by_face = window.face_matches[tracks, parents] * np.sqrt(
        window.qualities[tracks] * window.qualities[parents]
    )
    reference = parents - window.tracks
    links = np.select(
        [is_source[tracks], (by_face > SAME_FACE) | (reference >= 0), naming.evidence == CONTEXT],
        [LINKS.index("pointed"), LINKS.index("face"), LINKS.index("context")],
        LINKS.index("appearance"),
    )
    first_picture = np.searchsorted(window.references.owners[:pictures], naming.names)
    return {
        "via": np.where((reference < 0) & (parents != tracks), parents + window.span.start, NONE),
        "picture": np.where((reference >= 0) & (reference < pictures), reference - first_picture, NONE),
        "link": links,
    }
