from pokerweb.jobs.models import Job
from pokerweb.push import Message, SnapshotConsumer


class JobConsumer(SnapshotConsumer):
    def find_group(self) -> str | None:
        job = self._job()
        return job.group if job else None

    def snapshot(self) -> Message:
        job = self._job()
        return job.snapshot() if job else {"type": "gone"}

    def _job(self) -> Job | None:
        job_id = self.scope["url_route"]["kwargs"]["job_id"]
        return Job.objects.filter(id=job_id, owner_id=self.scope["user"].pk).first()
