from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("styles", "0003_figures")]

    operations = [
        migrations.AddField(
            "style",
            "nickname",
            models.CharField(
                blank=True,
                help_text="A nickname for the lobby and the table, such as The Rock.",
                max_length=20,
            ),
        ),
        migrations.AddField("style", "face", models.CharField(blank=True, max_length=80)),
        migrations.AlterField(
            "style",
            "name",
            models.SlugField(
                help_text="Used in commands and hand histories, such as river-bluffer.",
                max_length=32,
            ),
        ),
    ]
