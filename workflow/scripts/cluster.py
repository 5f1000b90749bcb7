"""The `cluster` rule's command."""

from hclust.jobs.process import job

with job() as (files, task):
    from hclust.jobs.cluster import cluster

    cluster(*files, **task)
