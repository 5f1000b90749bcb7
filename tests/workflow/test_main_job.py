"""The published analysis of the User Knowledge workbook, from one command."""

import json

SIZES = [48, 44, 36, 30, 24, 19, 11, 8, 6, 6, 6, 5, 4, 3] + [1] * 8


def test_user_knowledge(project, data):
    flags = [
        "--sheet",
        "Training_Data",
        "--metric",
        "cosine",
        "--linkage",
        "centroid",
        "--similarity",
        "0.94",
    ]
    result = project.hclust("run", data / "user-knowledge.xls", *flags)
    assert "22 clusters" in result.stdout
    query = "SELECT count(item) AS size FROM assignments GROUP BY cluster ORDER BY cluster"
    answer = json.loads(project.hclust("sql", query, "--format", "json").stdout)
    assert [row["size"] for row in answer] == SIZES
    assert project.sql("SELECT feature FROM traits WHERE cluster = 8 AND rank = 1") == [("STR",)]
    assert sorted(path.name for path in project.folder.iterdir()) == ["results"]
