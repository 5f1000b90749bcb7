"""The `report` rule's command."""

from hclust.jobs.process import job

with job() as (files, task):
    from hclust.jobs.report import report

    report(*files, **task)
