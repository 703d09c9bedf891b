from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def mark_owed_parts(apps: Any, schema_editor: object) -> None:
    apps.get_model("jobs", "Part").objects.exclude(due=None).update(is_owed=True, starts=0)


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_parts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Usage",
            fields=[
                (
                    "owner",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("weight", models.FloatField()),
            ],
        ),
        migrations.AddField("job", "lease", models.DateTimeField(null=True)),
        migrations.AddField("job", "starts", models.PositiveIntegerField(default=0, db_default=0)),
        migrations.AlterField(
            "part", "starts", models.PositiveIntegerField(default=0, db_default=0)
        ),
        migrations.AddField("part", "lease", models.DateTimeField(null=True)),
        migrations.AddField("part", "is_owed", models.BooleanField(db_index=True, default=False)),
        migrations.RunPython(mark_owed_parts, migrations.RunPython.noop),
        migrations.RemoveField("part", "asks"),
        migrations.RemoveField("part", "due"),
        migrations.RemoveField("part", "is_started"),
    ]
