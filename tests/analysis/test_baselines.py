from pytest import approx
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score

BOTH = ("kmeans", "dbscan")


def test_kmeans_misses_the_rings_that_dbscan_and_single_linkage_find(study, rings):
    rows, classes = rings
    kmeans, dbscan = study(rows, 2, label=classes, linkage="single", baselines=BOTH).found.baselines
    expected = KMeans(2, n_init=10, random_state=0).fit_predict(rows)
    assert kmeans.scores.silhouette == approx(silhouette_score(rows, expected))
    assert kmeans.agreement == approx(adjusted_rand_score(classes, expected))
    assert dbscan.n_clusters == 2
    assert dbscan.scores.adjusted_rand > 0.9


def test_a_matrix_gets_dbscan_and_a_reason_for_no_kmeans(study, blobs):
    found = study(pdist(blobs(60, 60)[0]), baselines=BOTH).found
    assert [(each.method, each.n_clusters) for each in found.baselines] == [("dbscan", 2)]
    assert "matrix" in found.unavailable["kmeans"]


def test_dbscan_runs_on_the_sample_of_a_large_input(study, blobs):
    rows, classes = blobs(1500, 1500)
    found = study(rows, label=classes, baselines=("dbscan",)).found
    assert found.baselines[0].agreement > 0.9
    assert "sample" in found.sampled["dbscan"]


def test_two_items(study):
    assert [b.n_clusters for b in study([[0], [1]], baselines=BOTH).found.baselines] == [2, 1]
