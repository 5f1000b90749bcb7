"""`hclust assign`: the clusters of new rows."""

import sys
from argparse import Namespace

from hclust.analysis.assign import assign
from hclust.report.tables import write_csv


def main(arguments: Namespace) -> None:
    write_csv(assign(arguments.run_folder, arguments.file), sys.stdout.buffer)
