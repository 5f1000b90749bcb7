"""The `ingest` rule's command."""

from hclust.jobs.process import job

with job() as (files, task):
    from hclust.jobs.ingest import ingest

    ingest(*files, **task)
