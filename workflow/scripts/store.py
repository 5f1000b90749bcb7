"""The `store` rule's command."""

from hclust.jobs.process import job

with job() as (files, task):
    from hclust.jobs.store import store

    store(*files, **task)
