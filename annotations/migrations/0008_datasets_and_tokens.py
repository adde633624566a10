import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotations", "0007_corrections"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="last_dataset_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="for_import",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="video",
            name="licence",
            field=models.CharField(blank=True, default="", help_text="That of the footage.", max_length=2000),
        ),
        migrations.AddField(
            model_name="video",
            name="missing",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="video",
            name="source",
            field=models.CharField(
                blank=True, default="", help_text="Where others can get it.", max_length=2000
            ),
        ),
        migrations.AddField(
            model_name="video",
            name="split",
            field=models.CharField(
                blank=True,
                choices=[("train", "Train"), ("validation", "Validation"), ("test", "Test")],
                default="",
                help_text="Blank until a dataset holds it.",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="video",
            name="stated_from_prediction",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="video",
            name="stated_maker",
            field=models.CharField(blank=True, default="", help_text="A Timeline.MadeBy.", max_length=16),
        ),
        migrations.AddField(
            model_name="video",
            name="stated_sha256",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("analyse", "Analyse"),
                    ("check_face", "Check Face"),
                    ("compare_faces", "Compare Faces"),
                    ("export", "Export"),
                    ("import", "Import"),
                    ("prepare_video", "Prepare Video"),
                    ("track", "Track"),
                ],
                max_length=32,
            ),
        ),
        migrations.AlterField(
            model_name="upload",
            name="video",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotations.video",
            ),
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("used_on", models.DateField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("-pk",),
            },
        ),
    ]
