rule survey:
    """Examine a tree: the evidence for each k, its structure, and its resamples."""
    input:
        PATHS.dataset,
        PATHS.tree,
    output:
        PATHS.survey,
    log:
        PATHS.log("survey", PATHS.survey),
    threads: threads_of("survey")
    resources:
        mem_mb=memory_of("survey"),
        runtime=minutes_of("survey"),
    params:
        task=task("survey"),
    shell:
        command("survey")


rule analyse:
    """Cut a tree, and score and describe the clusters."""
    input:
        PATHS.dataset,
        PATHS.tree,
        PATHS.survey,
    output:
        PATHS.findings,
    log:
        PATHS.log("analyse", PATHS.findings),
    threads: threads_of("analyse")
    resources:
        mem_mb=memory_of("analyse"),
        runtime=minutes_of("analyse"),
    params:
        task=task("analyse"),
    shell:
        command("analyse")
