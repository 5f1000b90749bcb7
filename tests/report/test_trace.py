"""trace.txt."""

from dataclasses import replace

import pytest

from hclust.report.trace import RULE, write_trace


@pytest.fixture
def trace(tmp_path):
    def written(result, level):
        write_trace(tmp_path / "trace.txt", replace(result, run=replace(result.run, trace=level)))
        return (tmp_path / "trace.txt").read_text(encoding="utf-8")

    return written


def test_full_shows_each_table_and_where_the_target_stops_it(trace, six_points):
    _, *steps = trace(six_points, "full").split(RULE)
    assert len(steps) == 5
    assert "stops after step 3" in steps[2] and "target of 3 clusters" in steps[2]
    assert "cluster 1: {1, 2, 4}" in steps[2]
    lines = [line.split() for line in steps[3].splitlines()]
    assert ["node", "8", "{1,", "2,", "4}"] in lines
    assert ["7", "7.5"] in lines and ["8", "5.33333", "3"] in lines
    assert "Closest pair: nodes 7 and 8, at distance 3." in steps[3]


def test_full_shows_centroids_and_similarities(trace, five_vectors):
    _, *steps = trace(five_vectors, "full").split(RULE)
    assert "nodes 0 and 1, at similarity 0.99146." in steps[0]
    assert "{0, 1}  centroid (1, 2, 3.5)" in steps[1]
    assert "similarity 0.91148, below the threshold of 0.94" in steps[1]


def test_steps_is_a_line_a_merge_whatever_the_names_hold(trace, awkward):
    lines = trace(awkward, "steps").splitlines()
    merges = [line for line in lines if "-> node" in line]
    assert [int(line.split()[0]) for line in merges] == list(range(1, awkward.tree.n))
    assert lines[lines.index(merges[awkward.findings.kept - 1]) + 2].startswith("The cut stops")


def test_none_lists_no_merge(trace, labelled):
    assert "node" not in trace(labelled, "none")
