"""The `index` rule's command."""

from hclust.jobs.process import job

with job() as (files, task):
    from hclust.jobs.index import index

    index(*files, **task)
