# Sends jobs to Slurm; docs/cluster.md explains. Rules state their own threads, memory and time.
executor: slurm
jobs: 100
max-threads: 8
# A job that is tried again asks for twice the memory and time.
retries: 1
# The seconds that a shared file system may take to show a new file.
latency-wait: 60
