import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotations", "0006_finish_stored_timelines"),
        ("tracking", "0004_move_stride_to_options"),
    ]

    operations = [
        migrations.CreateModel(
            name="Digest",
            fields=[
                (
                    "timeline",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="digest",
                        serialize=False,
                        to="annotations.timeline",
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("truth_version", models.PositiveIntegerField()),
                ("begun", models.BooleanField(help_text="It has a slot or a stretch.")),
                ("finished", models.BooleanField(help_text="Every frame is done or unsure.")),
                ("counted_seconds", models.FloatField()),
                ("iou", models.FloatField(null=True)),
                ("precision", models.FloatField(null=True)),
                ("recall", models.FloatField(null=True)),
                (
                    "truth_origin",
                    models.CharField(
                        choices=[
                            ("blind", "Marked with no prediction in sight"),
                            ("sighted", "Edited with a prediction in sight"),
                            ("other_run", "Started from another run's prediction"),
                            ("this_run", "Started from this very prediction"),
                        ],
                        default="",
                        max_length=16,
                    ),
                ),
                (
                    "sought",
                    models.JSONField(
                        help_text="Those whose absence it vouches for. Null is everyone.", null=True
                    ),
                ),
                ("characters", models.JSONField()),
                ("shared", models.BinaryField()),
                ("edges", models.BinaryField()),
                ("times", models.BinaryField()),
                ("shown", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="run",
            name="sought",
            field=models.JSONField(default=list),
        ),
        migrations.CreateModel(
            name="ChosenBasis",
            fields=[
                (
                    "video",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="chosen_basis",
                        serialize=False,
                        to="annotations.video",
                    ),
                ),
                (
                    "timeline",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotations.timeline",
                    ),
                ),
            ],
        ),
    ]
