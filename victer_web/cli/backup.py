"""`victer backup` and `victer restore`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from annotations.errors import UserError


@contextmanager
def _room_for(folder: Path) -> Iterator[None]:
    from annotations.outages import disk_is_full

    try:
        yield
    except Exception as error:
        if disk_is_full(error):
            raise UserError(f"{folder}: the disk is full. Nothing was kept.") from error
        raise


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def backup(folder: Path) -> None:
    """Copy the database and the media to a new FOLDER. The server may be running."""
    from victer_web.server.startup import join_server

    join_server()
    from victer_web.backups.making import back_up

    with _room_for(folder):
        back_up(folder.absolute())
    click.echo(f"Backed up to {folder}")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def restore(folder: Path) -> None:
    """Fill an empty data folder and database from the backup in FOLDER."""
    from annotations.folders import data_dir
    from victer_web.server.startup import only_server, set_up_django

    with only_server():
        set_up_django()
        from victer_web.backups import restoring

        with _room_for(data_dir()):
            restoring.restore(folder)
    click.echo(f"Restored to {data_dir()}")
