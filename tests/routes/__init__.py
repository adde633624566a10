"""Who may use each route. Each module's `requests(world)` lists a request for each of its routes."""

OPEN = {
    *("GET session/", "POST session/", "DELETE session/", "POST first-account/"),
    *("POST join/about/", "POST join/account/", "POST reset/", "POST reset/about/"),
}
SIGNED_IN = {
    *("POST session/password/", "POST join/", "GET bin/projects/", "GET bin/videos/"),
    "GET assignments/queue/",
    *("GET formats/", "GET formats/json/schema/", "GET tokens/", "POST tokens/"),
    *("GET methods/", "GET projects/", "POST projects/", "GET workers/"),
}
# What is served besides the schema's routes. None holds anything of a project.
PAGES = {"healthz", "metrics", "api/schema/", "api/docs/", "^(?!api/|ws/|static/)"}
SOCKETS = {
    "ws/projects/{id}/jobs/": lambda video: video.project_id,
    "ws/timelines/{id}/": lambda video: video.truth.pk,
}

ROLES = ("viewer", "annotator", "reviewer", "owner")
# Any other route takes a viewer to read, and an owner to write.
_STATED = {
    "viewer": """
        DELETE tokens/{id}/
    """,
    "annotator": """
        POST corrections/
        POST corrections/{id}/prepare/
        POST corrections/{id}/answer/
        POST corrections/{id}/name-track/
        POST exports/reel/
        POST exports/drawn/
        DELETE exports/{id}/
        POST timelines/{id}/edits/
        POST timelines/{id}/restore/
        POST timelines/{id}/start-from/
        POST timelines/{id}/import/
        POST timelines/{id}/import/preview/
        POST timelines/{id}/standing/
        POST comments/
        PATCH comments/{id}/
        DELETE comments/{id}/
        POST characters/
        PATCH characters/{id}/
        POST characters/{id}/join/
        POST characters/{id}/leave/
        POST characters/import/
        POST faces/
        PATCH faces/{id}/
        DELETE faces/{id}/
        POST discoveries/
        PATCH groups/{id}/
        POST groups/{id}/drop/
        POST groups/{id}/split/
        POST groups/{id}/take/
        PATCH videos/{id}/test-set/
    """,
    "reviewer": """
        POST corrections/{id}/promote/
        DELETE corrections/{id}/
        POST exports/dataset/
        POST imports/
        DELETE imports/{id}/
        PATCH projects/{id}/
        POST uploads/
        PATCH uploads/{id}/
        DELETE uploads/{id}/
        PATCH videos/{id}/
        POST videos/{id}/basis/
        GET characters/{id}/belongings/
        POST characters/{id}/merge/
        DELETE characters/{id}/
        POST runs/
        DELETE runs/{id}/
        POST projects/{id}/runs/
        POST projects/{id}/runs/cancel/
        POST jobs/{id}/cancel/
        POST jobs/{id}/retry/
        POST assignments/
        DELETE assignments/{id}/
        POST timelines/{id}/settle/
        DELETE timelines/{id}/
    """,
    "owner": """
        GET invitations/
    """,
}


def least_role(route):
    stated = (role for role, lines in _STATED.items() if route in map(str.strip, lines.splitlines()))
    return next(stated, "viewer" if route.startswith("GET") else "owner")
