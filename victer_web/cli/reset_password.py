"""`victer reset-password`."""

import click

from annotations.errors import UserError


@click.command()
@click.argument("username")
def reset_password(username: str) -> None:
    """Print a link with which USERNAME sets a new password."""
    from victer_web.server.startup import set_up_django

    set_up_django()
    from annotations.accounts.passwords import start_reset
    from annotations.models import User

    user = User.objects.filter(username=User.normalize_username(username), is_active=True).first()
    if not user:
        raise UserError(f"There is no account called {username}.")
    click.echo("Put the server's address before this. It works once, within a day:")
    click.echo(f"/reset#{start_reset(user, None)}")
