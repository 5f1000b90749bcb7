"""The `analyse` rule's command."""

from hclust.jobs.process import job

with job() as (files, task):
    from hclust.jobs.analyse import analyse

    analyse(*files, **task)
