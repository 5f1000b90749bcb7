"""The metrics and linkages by name, and which of them go together."""

METRICS = (
    "euclidean",
    "sqeuclidean",
    "manhattan",
    "chebyshev",
    "cosine",
    "pearson",
    "tanimoto",
    "spearman",
    "braycurtis",
    "jaccard",
    "hamming",
    "gower",
)
ALIASES = {"cityblock": "manhattan", "correlation": "pearson"}
LINKAGES = ("single", "complete", "average", "weighted", "centroid", "median", "ward", "divisive")

#: Stands where a metric would, when the input is already a matrix.
PRECOMPUTED = "precomputed"
#: Metrics whose distance is one minus a similarity.
SIMILARITY_METRICS = ("cosine", "pearson", "spearman", "tanimoto", "jaccard", "gower")
#: Linkages that compare clusters by their centres.
CENTRE_LINKAGES = ("centroid", "median")


def conflict(metric: str, linkage: str) -> str | None:
    """Why this metric and linkage cannot be combined, and a way out; None if they can."""
    if linkage == "ward" and metric not in ("euclidean", PRECOMPUTED):
        return f"ward linkage needs the euclidean metric, not {metric}; try average linkage"
    if linkage in CENTRE_LINKAGES and metric in ("gower", "jaccard", "hamming"):
        return f"{linkage} linkage needs means, which {metric} cannot compare; try average linkage"
    return None
