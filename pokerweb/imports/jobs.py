"""The jobs on an import: reading it, choosing its hero and removing it."""

import time

from pokerweb.hands.storing import BATCH_HANDS, remove
from pokerweb.imports.importer import Importer, seat_as
from pokerweb.imports.models import Import
from pokerweb.imports.uploads import uploaded_sources
from pokerweb.jobs.models import Job
from pokerweb.jobs.steps import Step, job_kind

_STEP_SECONDS = 0.5
_NEARLY_DONE = 0.999
_IMPORTERS_KEPT = 4

# Only a short cut: a process without an import's open files skips ahead to where it had got.
_importers: dict[str, Importer] = {}


@job_kind("import")
def import_step(job: Job) -> Step:
    batch = Import.objects.defer("files").filter(id=job.arguments["batch"]).first()
    importer = _importers.pop(str(job.id), None)
    if batch is None or batch.is_finished:
        return Step(1)
    if importer is None or importer.position > batch.read:
        importer = Importer(batch, uploaded_sources(batch))
    deadline = time.monotonic() + _STEP_SECONDS
    while time.monotonic() < deadline:
        if importer.advance(batch) is None:
            return Step(job.progress)
        if batch.is_finished:
            return Step(1)
    _importers[str(job.id)] = importer
    for oldest in list(_importers)[:-_IMPORTERS_KEPT]:
        _importers.pop(oldest, None)
    return Step(min(max(importer.progress, job.progress), _NEARLY_DONE))


@job_kind("choose hero")
def choose_hero_step(job: Job) -> Step:
    batch = Import.objects.defer("files").get(id=job.arguments["batch"])
    later = batch.hands.filter(id__gt=job.result.get("last", 0)).order_by("id")
    if not (hands := list(later[:BATCH_HANDS])):
        return Step(1)
    unsaid = [stored for stored in hands if stored.hand.hero is None]
    seat_as(batch.owner_id, unsaid, job.arguments["name"])
    return _counted(job, batch, len(hands), last=hands[-1].id)


@job_kind("remove import")
def remove_step(job: Job) -> Step:
    batch = Import.objects.defer("files").filter(id=job.arguments["batch"]).first()
    if batch is None:
        return Step(1)
    if removed := remove(batch.owner_id, batch.hands):
        return _counted(job, batch, removed)
    return Step(1, save=batch.delete)


def _counted(job: Job, batch: Import, more: int, **result: int) -> Step:
    done = job.result.get("done", 0) + more
    return Step(min(done / max(batch.stored, 1), _NEARLY_DONE), {"done": done, **result})
