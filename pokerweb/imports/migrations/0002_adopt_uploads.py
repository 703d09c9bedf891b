"""Uploaded hands join an import, and uploads that were still running go on as imports."""

from itertools import groupby
from typing import Any

from django.db import migrations

CHUNK_BYTES = 2**20


def adopt_uploads(apps: Any, schema_editor: Any) -> None:
    hands = apps.get_model("hands", "StoredHand").objects.filter(source="uploaded")
    imports = apps.get_model("imports", "Import").objects
    for owner_id in set(hands.values_list("owner_id", flat=True)):
        own = hands.filter(owner_id=owner_id)
        count = own.count()
        batch = imports.create(
            owner_id=owner_id, title="Earlier uploads", is_finished=True, read=count, stored=count
        )
        own.update(batch=batch.id)

    for job in apps.get_model("jobs", "Job").objects.filter(kind="upload", state="active"):
        waiting = job.uploadbatch_set.order_by("id").values_list("sections", flat=True)
        sections = (section for each in waiting for section in each)
        files = [
            (name, "".join("\n".join([f"[{s[1]}]", *s[3], ""]) for s in group).encode())
            for name, group in groupby(sections, key=lambda section: section[0])
        ]
        batch = imports.create(
            owner_id=job.owner_id,
            title="The rest of an upload",
            job=job,
            hero=job.arguments["hero"][:200],
            files=[(name, len(text)) for name, text in files],
        )
        data = b"".join(text for _, text in files)
        for number, start in enumerate(range(0, len(data), CHUNK_BYTES)):
            batch.chunk_set.create(number=number, data=data[start : start + CHUNK_BYTES])
        job.kind, job.arguments, job.progress, job.result = "import", {"batch": batch.id}, 0, {}
        job.save()


class Migration(migrations.Migration):
    dependencies = [("imports", "0001_library"), ("hands", "0002_library")]
    run_before = [("hands", "0003_drop_upload_batches")]
    operations = [migrations.RunPython(adopt_uploads, migrations.RunPython.noop)]
