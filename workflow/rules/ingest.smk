def input_file(wildcards):
    """An importing workflow may have a rule that makes the file. Otherwise it is no input to
    Snakemake, which would go by its date, and stop every experiment if it were missing."""
    return step("ingest", wildcards).task["file"] if IMPORTED else []


def datasets(wildcards):
    experiment = WORK.outline(dict(wildcards.items()))
    return [experiment.path(PATHS.dataset, ingest=each.name) for each in experiment.ingests]


rule ingest:
    """Read a file into a table of features, or a matrix."""
    input:
        input_file,
    output:
        PATHS.dataset,
        PATHS.checksum,
    log:
        PATHS.log("ingest", PATHS.dataset),
    threads: threads_of("ingest")
    resources:
        mem_mb=memory_of("ingest"),
        runtime=minutes_of("ingest"),
    params:
        task=task("ingest"),
    shell:
        command("ingest", "{output:q}")


checkpoint plan:
    """Expand an experiment's sweep, with the defaults and limits that its data implies."""
    input:
        datasets,
    output:
        PATHS.plan,
    log:
        PATHS.log("plan", PATHS.plan),
    localrule: True
    threads: threads_of("plan")
    resources:
        mem_mb=memory_of("plan"),
        runtime=minutes_of("plan"),
    params:
        task=task("plan"),
    shell:
        command("plan", "{output:q}")
