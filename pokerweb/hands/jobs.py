from pokerweb.hands.reviews import review_next_decision
from pokerweb.jobs.steps import job_kind

job_kind("review")(review_next_decision)
