from dataclasses import asdict

import click

from victer_web.cli.progress import progress_bar

PREFERENCE = click.option(
    "--models",
    "preference",
    type=click.Choice(["auto", "standard", "portable"]),
    default="auto",
    show_default=True,
    help="auto takes each standard model that can be had, and otherwise the portable one.",
)


@click.group()
def models() -> None:
    """List or download the models."""


@models.command("list")
def list_models() -> None:
    """Show each role's models. A * marks the one that `auto` has chosen."""
    from tracking.engine.models.choice import stored_choice
    from tracking.engine.models.files import is_present
    from tracking.engine.models.table import ROLES, model_named

    choice = stored_choice()
    for role, options in ROLES.items():
        click.echo(role.replace("_", " ").capitalize())
        chosen = model_named(getattr(choice, role)) if choice else None
        for model in dict.fromkeys(filter(None, (*options.standard, options.portable, chosen))):
            mark = "*" if model == chosen else " "
            kind = "portable" if model == options.portable else "standard"
            state = "present" if is_present(model) else "absent"
            click.echo(f"  {mark} {model.name:<23}{kind:<10}{state:<9}{model.licence}")
    if not choice:
        click.echo("No choice is stored yet. The first run makes it, as does `victer models pull`.")


@models.command()
@PREFERENCE
def pull(preference: str) -> None:
    """Download the models, and make the automatic choice again."""
    from tracking.engine.models.choice import choose_again, choose_models, describe
    from tracking.engine.models.files import fetch
    from tracking.engine.models.table import DINOV2, model_named

    with progress_bar() as progress:
        choice = choose_again(progress) if preference == "auto" else choose_models(preference)
        for name in (*asdict(choice).values(), DINOV2.name):
            fetch(model_named(name), progress)
    for role, name in describe(choice).items():
        click.echo(f"{role.replace('_', ' ').capitalize():<17}{name}")
