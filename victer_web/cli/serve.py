"""`victer serve` and `victer worker`."""

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), metavar="PORT")
@click.option("--sample", is_flag=True, help="Make and track the sample project, the first time only.")
def serve(host: str, port: int, sample: bool) -> None:
    """Start the web app and its workers."""
    from victer_web.server.startup import listen, only_server, set_up_django

    with only_server(), listen(host, port) as listener:
        set_up_django()
        from victer_web.server.web import serve_until_stopped

        serve_until_stopped(listener, host, sample)


@click.command()
def worker() -> None:
    """Start workers alone, on the data folder of a server."""
    from victer_web.server.startup import set_up_django

    set_up_django()
    from victer_web.server.supervisor import work_until_stopped

    work_until_stopped()
