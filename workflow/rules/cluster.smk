rule cluster:
    """Merge the closest clusters until one is left."""
    input:
        PATHS.dataset,
        PATHS.start,
    output:
        PATHS.tree,
    log:
        PATHS.log("cluster", PATHS.tree),
    threads: threads_of("cluster")
    resources:
        mem_mb=memory_of("cluster"),
        runtime=minutes_of("cluster"),
    params:
        task=task("cluster"),
    shell:
        command("cluster")
