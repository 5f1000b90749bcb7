"""What the analysis found, as plain data for the store and the report.

A `Survey` describes a tree and is shared by all its cuts; `Findings` describe one cut. A number
that is not defined is None, or NaN inside an array.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hclust.arrays import Floats, Ints


@dataclass(frozen=True)
class Sample:
    """The items on which quadratic scores are computed: all of them, in a small input."""

    #: Positions in the input, ascending.
    items: Ints
    #: How many items each one stands for; all 1 when nothing was left out.
    weights: Floats
    #: Their condensed distances, in multiples of `unit`; single precision if items were left out.
    distances: NDArray[np.floating]
    unit: float


@dataclass(frozen=True)
class Links:
    """Pairs of sampled items that are near neighbours, which show where two branches touch."""

    #: Positions in the input, a row a pair.
    ends: Ints
    #: From 1, for a pair that is close by the standard of both, down to 0.
    strengths: Floats


@dataclass(frozen=True)
class Curves:
    """The evidence behind `cut: auto`, an entry for each k tried. Empty for two items."""

    #: Every k from 2 up to a limit; after that, only those at which two large branches part.
    k: Ints
    #: The mean silhouette of the cut into k.
    silhouette: Floats
    #: The height of the first merge that the cut refuses.
    height: Floats
    #: The share of the items in the largest cluster.
    largest: Floats
    #: What `auto` maximises: the silhouette, adjusted for where branches touch or lie apart;
    #: -1 for a cut into one giant cluster and some strays.
    merit: Floats
    #: The k that `auto` takes, and the next best, best first.
    best: int
    runners_up: tuple[int, ...]


@dataclass(frozen=True)
class Structure:
    """Whether the items fall into groups more than noise does."""

    #: None when there are too few items to tell.
    clear: bool | None
    #: The verdict and its grounds, as a sentence.
    verdict: str


@dataclass(frozen=True)
class Projection:
    """The sampled items on a plane."""

    items: Ints
    #: A row of (x, y) for each of `items`.
    points: Floats
    #: How it was made, such as "principal components", and a title for each axis.
    method: str
    axes: tuple[str, str]


@dataclass(frozen=True)
class Resample:
    """A random part of the items, clustered again."""

    #: Positions in the input, ascending, and their linkage matrix.
    items: Ints
    merges: Floats


@dataclass(frozen=True)
class Survey:
    """What holds for a tree wherever it is cut."""

    sample: Sample
    links: Links
    curves: Curves
    structure: Structure
    #: The correlation of distances with the heights at which items meet, on the sample.
    cophenetic: float | None
    #: The number of merges at the same height as the one before, and below one of their children.
    ties: int
    inversions: int
    projection: Projection
    #: Positions in the dataset's features, in the leaf order of a tree of the features. Very wide
    #: data keeps only the features that vary most. Empty for a matrix.
    feature_order: Ints
    #: That tree's linkage matrix; leaf i is `sorted(feature_order)[i]`. None below two features.
    feature_merges: Floats | None
    resamples: tuple[Resample, ...]


@dataclass(frozen=True)
class Trait:
    """A feature that sets a cluster apart from the other items."""

    feature: str
    #: For a category, the level meant; the two means are then that level's shares.
    level: str | None
    #: In the original units: the cluster's mean, and that of all other items.
    mean: float
    rest: float
    #: Their difference, in standard deviations of the feature over all items.
    effect: float


@dataclass(frozen=True)
class Profile:
    """One cluster in brief."""

    cluster: int
    size: int
    #: The position in the input of its most typical member.
    typical: int
    #: One line, such as "high STR; low SCG".
    description: str
    #: Strongest first. Empty for a matrix, and for the smallest of very many clusters.
    traits: tuple[Trait, ...]
    silhouette: float | None
    #: The mean Jaccard recovery over the resamples.
    stability: float | None


@dataclass(frozen=True)
class Scores:
    """A partition's scores. The first three leave cluster 0 out; the last two count it as one."""

    silhouette: float | None = None
    calinski_harabasz: float | None = None
    davies_bouldin: float | None = None
    #: Agreement with the label.
    adjusted_rand: float | None = None
    nmi: float | None = None


@dataclass(frozen=True)
class CrossTable:
    """Clusters against the label, as the cells that are not empty, by cluster and then level."""

    #: The label's values, commonest first. Items with no label are not counted.
    levels: tuple[str, ...]
    #: For each cell: its cluster's number, its position in `levels`, and its number of items.
    cluster: Ints
    level: Ints
    count: Ints


@dataclass(frozen=True)
class Baseline:
    """Another method on the same prepared data."""

    #: "kmeans" or "dbscan", and its parameters in words.
    method: str
    parameters: str
    n_clusters: int
    #: The share of the items that it calls noise.
    left_out: float
    scores: Scores
    #: Its adjusted Rand index with the run's clusters.
    agreement: float


@dataclass(frozen=True)
class Findings:
    """One run's answer."""

    #: Each item's cluster, from 1; 0 for an item that an adaptive cut leaves out.
    clusters: Ints
    #: The number of clusters, not counting cluster 0.
    n_clusters: int
    #: How many merges the cut keeps. None for an adaptive cut, which has no one height.
    kept: int | None
    #: One for each cluster, in order, and last for cluster 0 if it has items.
    profiles: tuple[Profile, ...]
    scores: Scores
    #: Each item's silhouette; NaN outside the sample and in cluster 0.
    silhouettes: Floats
    #: The clusters' mean stability, weighted by size. None without resamples.
    stability: float | None
    cross_table: CrossTable | None
    baselines: tuple[Baseline, ...]
    #: Copied from the survey, so that a summary of runs needs nothing else.
    cophenetic: float | None
    ties: int
    inversions: int
    structure: Structure
    #: Whether the last merge kept and the first refused are equally high.
    cut_in_tie: bool
    #: Whether the answer is one giant cluster and some strays.
    is_giant: bool
    #: How the cut was placed, as a sentence.
    choice: str
    #: Reasons for doubt, as sentences: no clear structure, a giant cluster, a tie, instability.
    notices: tuple[str, ...]
    #: A sentence on what was estimated from a sample, and one on why something is missing, each
    #: keyed by the name of a field of `Scores`, or by "cophenetic", "curves", "projection",
    #: "stability", "typical", "traits", "kmeans" or "dbscan".
    sampled: dict[str, str]
    unavailable: dict[str, str]
