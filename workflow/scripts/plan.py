"""The `plan` rule's command."""

from hclust.jobs.process import job

with job() as (files, task):
    from hclust.jobs.plan import plan

    plan(*files, **task)
