def requests(world):
    project, searched = world.project.pk, {"params": {"present": world.admiral.pk}}
    tables = {"overview": {}, "comparison": {}, "screen-time": {}, "together": {}, "search": searched}
    return [
        *(
            (f"GET projects/{{id}}/{table}/{form}", project, options)
            for table, options in tables.items()
            for form in ("", "csv/")
        ),
        ("POST projects/{id}/runs/", project, {"json": {}}),
        ("POST projects/{id}/runs/cancel/", project, {}),
        ("POST videos/{id}/basis/", world.video.pk, {"json": {"timeline": world.video.truth.pk}}),
    ]
