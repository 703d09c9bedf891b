from pokerweb.hands.models import StoredHand
from pokerweb.hands.reviews import review_next_decision
from pokerweb.hands.uploads import store_next_batch
from pokerweb.jobs.models import Job
from pokerweb.jobs.steps import Step, job_kind

job_kind("upload")(store_next_batch)


@job_kind("review")
def review_step(job: Job) -> Step:
    ids = job.arguments["hands"]
    return review_next_decision(StoredHand.objects.filter(id__in=ids), len(ids))
