from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from pokerweb.accounts.guests import signed_in_user
from pokerweb.jobs.models import Job
from pokerweb.jobs.tasks import cancel_job


def own_job(request: HttpRequest, job_id: UUID, **filters: str) -> Job:
    return get_object_or_404(Job, id=job_id, owner=signed_in_user(request), **filters)


@require_POST
def cancel(request: HttpRequest, job_id: UUID) -> HttpResponse:
    cancel_job(own_job(request, job_id))
    return HttpResponse(status=204)
