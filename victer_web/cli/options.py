"""The options that `track` and `evaluate` share, made from the engine's tables."""

import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import click

from tracking.engine.settings import FINETUNING, OPTIONS, RunSettings, Training

DEFAULTS = RunSettings()
FINETUNE = click.option(
    "--finetune",
    type=click.Choice(list(FINETUNING)),
    default=DEFAULTS.finetune,
    help="auto is full on a GPU, and top on a CPU.",
)
DEVICE = click.option("--device", default="auto", help="auto, cpu, cuda or cuda:N.")


def numbers(**defaults: float) -> Callable[[Any], Any]:
    def add_options(command: Any) -> Any:
        for name, default in reversed(defaults.items()):
            option = OPTIONS[name]
            kind: Any = click.IntRange if isinstance(option.least, int) else click.FloatRange
            command = click.option(
                f"--{name.replace('_', '-')}",
                type=kind(option.least, option.most),
                default=default,
                callback=_refuse_nan,
                help=option.help,
            )(command)
        return command

    return add_options


def _refuse_nan(context: click.Context, parameter: click.Parameter, value: float) -> float:
    if math.isnan(value):
        raise click.BadParameter("nan is not a number.")
    return value


TRAINING = numbers(**asdict(DEFAULTS.training))


def run_settings(chosen: dict[str, Any]) -> RunSettings:
    training = {name: chosen[name] for name in asdict(DEFAULTS.training)}
    rest = {name: value for name, value in chosen.items() if name not in training}
    return RunSettings(training=Training(**training), **rest)
