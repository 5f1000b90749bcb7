rule distances:
    """Normalise, and compute the distances that the core starts from."""
    input:
        PATHS.dataset,
    output:
        PATHS.start,
    log:
        PATHS.log("distances", PATHS.start),
    threads: threads_of("distances")
    resources:
        mem_mb=memory_of("distances"),
        runtime=minutes_of("distances"),
    params:
        task=task("distances"),
    shell:
        command("distances")
