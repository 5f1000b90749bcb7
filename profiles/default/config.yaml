# Snakemake applies these whenever it runs this workflow's Snakefile.

# One experiment's failure leaves the others to finish.
keep-going: true
# hclust takes a lock of its own, which a killed run cannot leave behind.
nolock: true
rerun-incomplete: true
# Settings and code are part of each stage file's name, so Snakemake need not track them as well.
rerun-triggers: [mtime]
drop-metadata: true
# The default scheduler starts a solver for every decision.
scheduler: greedy
