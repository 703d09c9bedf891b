import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("learned", "0001_initial")]

    operations = [
        migrations.RenameField("learned", "created", "last_needed"),
        migrations.AlterField(
            "learned", "last_needed", models.DateTimeField(default=django.utils.timezone.now)
        ),
    ]
