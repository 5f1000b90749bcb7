"""The `distances` rule's command."""

from hclust.jobs.process import job

with job() as (files, task):
    from hclust.jobs.distances import measure

    measure(*files, **task)
