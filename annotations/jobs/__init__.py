"""Background work. The job's row is the truth; Celery only delivers its id."""

QUEUES = ("short", "media", "long")
