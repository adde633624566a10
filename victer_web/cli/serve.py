"""`victer serve` and `victer worker`."""

import os

import click

from annotations.jobs import QUEUES


def _queues(context: click.Context, parameter: click.Parameter, value: str) -> list[str]:
    if value == "none" and context.command is serve:
        return []
    names = list(dict.fromkeys(name.strip() for name in value.split(",")))
    if unknown := [name for name in names if name not in QUEUES]:
        raise click.BadParameter(f"there is no queue {unknown[0]!r}. The queues are {', '.join(QUEUES)}.")
    return names


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), metavar="PORT")
@click.option(
    "--queues",
    default=",".join(QUEUES),
    show_default=True,
    callback=_queues,
    help="To work on here, or none.",
)
@click.option("--sample", is_flag=True, help="Make and track the sample project, the first time only.")
def serve(host: str, port: int, queues: list[str], sample: bool) -> None:
    """Start the web app and its workers."""
    from victer_web.server.startup import listen, only_server, set_up_django

    with only_server(), listen(host, port) as listener:
        set_up_django()
        from victer_web.server.web import serve_until_stopped

        serve_until_stopped(listener, host, queues, sample)


@click.command()
@click.option("--device", default="auto", envvar="VICTER_DEVICE", help="auto, cpu, cuda or cuda:N.")
@click.option(
    "--queues", default=",".join(QUEUES), show_default=True, callback=_queues, help="Each gets a process."
)
@click.option("--check", is_flag=True, help="Start nothing, and fail unless this machine has a live worker.")
def worker(device: str, queues: list[str], check: bool) -> None:
    """Start workers alone, on the data folder of a server."""
    from victer_web.server.startup import join_server, set_up_django

    if not check:
        from tracking.engine.models.runtime import resolve_device

        os.environ["VICTER_DEVICE"] = resolve_device(device)
    join_server()
    from victer_web.server.supervisor import check_workers, work_until_stopped

    if check:
        check_workers()
    else:
        set_up_django()
        work_until_stopped(queues)
