"""A run's settings as fields and as descriptions, both from the engine's tables."""

from dataclasses import fields
from math import isnan
from typing import Any

from rest_framework import serializers

from tracking.engine.settings import FINETUNING, OPTIONS, TRACKERS, RunSettings, Training

CHOICES = {"tracker": ("Tracker", TRACKERS), "finetune": ("Fine-tuning", FINETUNING)}
NUMBERS = [field.name for field in fields(RunSettings) if field.name in OPTIONS]
TRAINING = [field.name for field in fields(Training)]


class RealField(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        # NaN is beyond no limit, so it would pass them.
        if isnan(number := super().to_internal_value(data)):
            self.fail("invalid")
        return number


def number_field(name: str, **kwargs: Any) -> serializers.IntegerField | RealField:
    option = OPTIONS[name]
    kwargs |= {"min_value": option.least, "max_value": option.most, "help_text": option.help}
    field = serializers.IntegerField if isinstance(option.most, int) else RealField
    return field(required=False, **kwargs)


class TrainingSerializer(serializers.Serializer[Training]):
    def get_fields(self) -> dict[str, Any]:
        return {name: number_field(name) for name in TRAINING}

    def to_internal_value(self, data: Any) -> Training:
        values = super().to_internal_value(data)
        # A misspelt name would otherwise cost a whole training with the default.
        if unknown := sorted(data.keys() - set(TRAINING)):
            raise serializers.ValidationError(f"There is no setting called {unknown[0]}.")
        return Training(**values)


def option_fields() -> dict[str, Any]:
    """Every field of RunSettings but the method, for a serializer of runs."""
    return {
        **{
            name: serializers.ChoiceField(list(values.items()), source=f"settings.{name}", required=False)
            for name, (_, values) in CHOICES.items()
        },
        **{name: number_field(name, source=f"settings.{name}") for name in NUMBERS},
        "training": TrainingSerializer(source="settings.training", required=False),
    }
