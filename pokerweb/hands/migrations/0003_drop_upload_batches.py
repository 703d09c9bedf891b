from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("hands", "0002_library")]
    operations = [migrations.DeleteModel(name="UploadBatch")]
