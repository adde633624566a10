"""The `victer` command. Each subcommand imports what it needs when it runs, so that help is quick."""

from typing import Any

import click

from annotations.errors import UserError
from victer_web.cli.backup import backup, restore
from victer_web.cli.convert import convert
from victer_web.cli.evaluate import evaluate
from victer_web.cli.models import models
from victer_web.cli.probe import probe
from victer_web.cli.reset_password import reset_password
from victer_web.cli.score import score
from victer_web.cli.serve import serve, worker
from victer_web.cli.track import track


class Commands(click.Group):
    """Ends a bad input with one line and no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error
        except click.BadParameter as error:
            raise click.ClickException(error.format_message()) from error
        except OSError as error:
            if not error.filename:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from error


main = Commands(
    "victer",
    [serve, worker, backup, restore, track, score, convert, evaluate, probe, models, reset_password],
    help="Find when each character is on screen.",
)
click.version_option(package_name="victer-web")(main)
