"""The `victer` command. Each subcommand imports what it needs when it runs, so that help is quick."""

import click

main = click.Group("victer", help="Find when each character is on screen.")
