"""`python -m hclust`, for when the `hclust` command is not on the path."""

from hclust.cli import main

main()
