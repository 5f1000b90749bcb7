"""The `survey` rule's command."""

from hclust.jobs.process import job

with job() as (files, task):
    from hclust.jobs.survey import survey

    survey(*files, **task)
