"""The colours of the pages and the figures, so that a cluster looks the same everywhere."""

# fmt: off
#: By cluster number; they repeat after the last. From the eighth on, each is the colour farthest
#: in OKLab from all before it, under normal vision and simulated protan, deutan and tritan vision.
CLUSTERS = (
    "#2f6fb7", "#e8912d", "#1f9e7a", "#b8352f", "#7cc0ea", "#5b3a8e", "#d98bb5", "#663300",
    "#9970eb", "#ebcc00", "#a37a00", "#8f145c", "#855c7a", "#eb5c5c", "#47ebb8", "#007000",
    "#85b870", "#7099ff", "#00525c", "#b84799", "#cc66cc", "#c2d68f", "#ff99ff", "#527047",
)
#: For the levels of a label: duller, so as not to be taken for clusters.
LEVELS = (
    "#39465e", "#d9bf8c", "#8fb3ad", "#9c5f68", "#b9b0d9", "#6f7a3f", "#f0c4c0", "#5b86a0",
    "#7a5c3a", "#d3e3b8",
)
# fmt: on
LONE = "#000000"
#: Cluster 0, and the rarest levels of a label.
LEFT_OUT = "#b4b8bf"
#: Branches that join different clusters.
TRUNK = "#8b919b"
MISSING = "#8a8a8a"

#: Standard scores, from -SCORE_RANGE to +SCORE_RANGE.
DIVERGING = ("#1d4e89", "#7fabd3", "#f8f7f4", "#e59a76", "#9e2a2b")
SCORE_RANGE = 2.5
#: Distances, from near to far.
SEQUENTIAL = ("#16324f", "#2f6f9f", "#7fb5c9", "#d3e7e4", "#fbfaf3")


def cluster_colour(cluster: int, size: int) -> str:
    if cluster == 0:
        return LEFT_OUT
    return LONE if size == 1 else CLUSTERS[(cluster - 1) % len(CLUSTERS)]


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on this colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 145 else "#ffffff"
