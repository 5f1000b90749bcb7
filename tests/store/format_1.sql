-- A history of format 1, with one run. Later releases must still read it: never edit it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE trees (
	tree_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	n_items INTEGER NOT NULL, 
	sha256 TEXT NOT NULL, 
	UNIQUE (sha256)
);
INSERT INTO trees VALUES(1,6,'ede0335063833ff91deaad76384d494dbbf3c7feaa3f8fb1092b470217db14a1');
CREATE TABLE _steps (
	tree_id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	left_node INTEGER, 
	right_node INTEGER, 
	distance FLOAT, 
	PRIMARY KEY (tree_id, step), 
	FOREIGN KEY(tree_id) REFERENCES trees (tree_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO _steps VALUES(1,1,1,2,1.0);
INSERT INTO _steps VALUES(1,2,3,5,2.0);
INSERT INTO _steps VALUES(1,3,4,6,2.5);
INSERT INTO _steps VALUES(1,4,7,8,3.0);
INSERT INTO _steps VALUES(1,5,0,9,6.2000000000000001776);
CREATE TABLE _nodes (
	tree_id INTEGER NOT NULL, 
	node INTEGER NOT NULL, 
	start INTEGER, 
	size INTEGER, 
	PRIMARY KEY (tree_id, node), 
	FOREIGN KEY(tree_id) REFERENCES trees (tree_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO _nodes VALUES(1,0,0,1);
INSERT INTO _nodes VALUES(1,1,4,1);
INSERT INTO _nodes VALUES(1,2,5,1);
INSERT INTO _nodes VALUES(1,3,1,1);
INSERT INTO _nodes VALUES(1,4,3,1);
INSERT INTO _nodes VALUES(1,5,2,1);
INSERT INTO _nodes VALUES(1,6,4,2);
INSERT INTO _nodes VALUES(1,7,1,2);
INSERT INTO _nodes VALUES(1,8,3,3);
INSERT INTO _nodes VALUES(1,9,1,5);
INSERT INTO _nodes VALUES(1,10,0,6);
CREATE TABLE _leaves (
	tree_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	item TEXT, 
	PRIMARY KEY (tree_id, position), 
	FOREIGN KEY(tree_id) REFERENCES trees (tree_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO _leaves VALUES(1,0,'0');
INSERT INTO _leaves VALUES(1,4,'1');
INSERT INTO _leaves VALUES(1,5,'2');
INSERT INTO _leaves VALUES(1,1,'3');
INSERT INTO _leaves VALUES(1,3,'4');
INSERT INTO _leaves VALUES(1,2,'5');
CREATE TABLE runs (
	run_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	experiment TEXT NOT NULL, 
	name TEXT NOT NULL, 
	tree_id INTEGER NOT NULL, 
	input TEXT NOT NULL, 
	normalize TEXT NOT NULL, 
	metric TEXT NOT NULL, 
	linkage TEXT NOT NULL, 
	cut TEXT NOT NULL, 
	n_items INTEGER NOT NULL, 
	n_clusters INTEGER NOT NULL, 
	created_at TEXT NOT NULL, 
	is_current INTEGER NOT NULL, 
	silhouette FLOAT, 
	calinski_harabasz FLOAT, 
	davies_bouldin FLOAT, 
	adjusted_rand FLOAT, 
	nmi FLOAT, 
	stability FLOAT, 
	cophenetic FLOAT, 
	merges_kept INTEGER, 
	ties INTEGER, 
	inversions INTEGER, 
	is_giant INTEGER, 
	has_structure INTEGER, 
	input_sha256 TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	engine TEXT NOT NULL, 
	results TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	UNIQUE (results, experiment, fingerprint), 
	FOREIGN KEY(tree_id) REFERENCES trees (tree_id)
);
INSERT INTO runs VALUES(1,'six-points','matrix-average-k3',1,'config/data/six-points.txt','none','precomputed','average','clusters=3',6,3,'2027-01-02 16:46:13',1,0.25432900432900434894,NULL,NULL,NULL,NULL,0.69574829931972781427,0.81794504149673197268,3,0,0,0,NULL,'6c87efd9d660247c89fa04559c673e27e908e2e653bcc5c483bdd0e4aa374c94','{"kind": "distances", "sheet": null, "encoding": null, "header": null, "decimal": null, "transpose": false, "points": null, "id": null, "label": null, "columns": null, "ignore": [], "ordinal": {}, "weights": {}, "missing": "median", "categories": false, "experiment": "six-points", "name": "matrix-average-k3", "input": "config/data/six-points.txt", "normalize": "none", "metric": "precomputed", "linkage": "average", "cut": "clusters=3", "is_similarity": false, "trace": "full", "baselines": [], "stability": 50, "seed": 0, "figures": "png"}','matrix, heap','.','2c7d2269005bfbdf');
CREATE TABLE _labels (
	run_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	cluster INTEGER, 
	PRIMARY KEY (run_id, position), 
	FOREIGN KEY(run_id) REFERENCES runs (run_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO _labels VALUES(1,0,3);
INSERT INTO _labels VALUES(1,1,2);
INSERT INTO _labels VALUES(1,2,2);
INSERT INTO _labels VALUES(1,3,1);
INSERT INTO _labels VALUES(1,4,1);
INSERT INTO _labels VALUES(1,5,1);
CREATE TABLE clusters (
	run_id INTEGER NOT NULL, 
	cluster INTEGER NOT NULL, 
	size INTEGER, 
	typical_item TEXT, 
	description TEXT, 
	silhouette FLOAT, 
	stability FLOAT, 
	PRIMARY KEY (run_id, cluster), 
	FOREIGN KEY(run_id) REFERENCES runs (run_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO clusters VALUES(1,1,3,'2','around 2',0.30952380952380953438,0.6500000000000000222);
INSERT INTO clusters VALUES(1,2,2,'3','around 3',0.29870129870129868976,0.61224489795918368706);
INSERT INTO clusters VALUES(1,3,1,'0','only 0',0.0,1.0);
CREATE TABLE traits (
	run_id INTEGER NOT NULL, 
	cluster INTEGER NOT NULL, 
	rank INTEGER NOT NULL, 
	feature TEXT, 
	level TEXT, 
	mean FLOAT, 
	rest FLOAT, 
	effect FLOAT, 
	PRIMARY KEY (run_id, cluster, rank), 
	FOREIGN KEY(run_id) REFERENCES runs (run_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE label_counts (
	run_id INTEGER NOT NULL, 
	cluster INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	count INTEGER, 
	PRIMARY KEY (run_id, cluster, label), 
	FOREIGN KEY(run_id) REFERENCES runs (run_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE k_curve (
	run_id INTEGER NOT NULL, 
	k INTEGER NOT NULL, 
	silhouette FLOAT, 
	height FLOAT, 
	largest FLOAT, 
	merit FLOAT, 
	PRIMARY KEY (run_id, k), 
	FOREIGN KEY(run_id) REFERENCES runs (run_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO k_curve VALUES(1,2,0.46154100529100522409,6.2000000000000001776,0.83333333333333337034,-1.5384589947089948314);
INSERT INTO k_curve VALUES(1,3,0.25432900432900434894,3.0,0.5,0.25432900432900434894);
INSERT INTO k_curve VALUES(1,4,0.19444444444444441977,2.5,0.33333333333333331482,0.19444444444444441977);
INSERT INTO k_curve VALUES(1,5,0.16666666666666665741,2.0,0.33333333333333331482,0.16666666666666665741);
CREATE TABLE baselines (
	run_id INTEGER NOT NULL, 
	method TEXT NOT NULL, 
	parameters TEXT, 
	n_clusters INTEGER, 
	left_out FLOAT, 
	agreement FLOAT, 
	silhouette FLOAT, 
	calinski_harabasz FLOAT, 
	davies_bouldin FLOAT, 
	adjusted_rand FLOAT, 
	nmi FLOAT, 
	PRIMARY KEY (run_id, method), 
	FOREIGN KEY(run_id) REFERENCES runs (run_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE notices (
	run_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	topic TEXT, 
	text TEXT, 
	PRIMARY KEY (run_id, number), 
	FOREIGN KEY(run_id) REFERENCES runs (run_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO notices VALUES(1,1,'input','Read cells separated by spaces.');
INSERT INTO notices VALUES(1,2,'input','The matrix has no names, so its items are numbered from 0.');
INSERT INTO notices VALUES(1,3,'input','Read the upper triangle of a matrix of distances between 6 items.');
INSERT INTO notices VALUES(1,4,'cut','The tree was cut into 3 clusters, as asked.');
INSERT INTO notices VALUES(1,5,'structure','With 6 items, groups cannot be told from chance.');
INSERT INTO notices VALUES(1,6,'calinski_harabasz','A matrix has no coordinates to take means of.');
INSERT INTO notices VALUES(1,7,'davies_bouldin','A matrix has no coordinates to take means of.');
INSERT INTO notices VALUES(1,8,'adjusted_rand','The items have no `label` to compare with.');
INSERT INTO notices VALUES(1,9,'nmi','The items have no `label` to compare with.');
INSERT INTO notices VALUES(1,10,'traits','A matrix has no features to describe clusters by.');
CREATE TABLE timings (
	run_id INTEGER NOT NULL, 
	stage TEXT NOT NULL, 
	seconds FLOAT, 
	PRIMARY KEY (run_id, stage), 
	FOREIGN KEY(run_id) REFERENCES runs (run_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO timings VALUES(1,'analyse',0.005000000000000000104);
INSERT INTO timings VALUES(1,'cluster',0.44030000000000002469);
INSERT INTO timings VALUES(1,'distances',0.00040000000000000001916);
INSERT INTO timings VALUES(1,'ingest',0.050500000000000003219);
INSERT INTO timings VALUES(1,'survey',0.8090000000000000524);
CREATE TABLE versions (
	run_id INTEGER NOT NULL, 
	package TEXT NOT NULL, 
	version TEXT, 
	PRIMARY KEY (run_id, package), 
	FOREIGN KEY(run_id) REFERENCES runs (run_id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO versions VALUES(1,'hclust','0.1.0');
INSERT INTO versions VALUES(1,'numba','0.68.1');
INSERT INTO versions VALUES(1,'numpy','2.4.6');
INSERT INTO versions VALUES(1,'pandas','3.1.2');
INSERT INTO versions VALUES(1,'pyarrow','27.0.0');
INSERT INTO versions VALUES(1,'python','3.11.7');
INSERT INTO versions VALUES(1,'python-calamine','0.12.0');
INSERT INTO versions VALUES(1,'scikit-learn','1.9.1');
INSERT INTO versions VALUES(1,'scipy','1.17.1');
INSERT INTO versions VALUES(1,'snakemake','9.27.2');
INSERT INTO versions VALUES(1,'sqlalchemy','2.0.59');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('trees',1);
INSERT INTO sqlite_sequence VALUES('runs',1);
CREATE INDEX _leaves_by_item ON _leaves (tree_id, item);
CREATE INDEX ix_runs_tree_id ON runs (tree_id);
CREATE VIEW merges AS 
SELECT t.tree_id, s.step, n.node, s.left_node, s.right_node, s.distance, n.size
FROM trees t
JOIN _steps s ON s.tree_id = t.tree_id
JOIN _nodes n ON n.tree_id = t.tree_id
    AND n.node = s.step + t.n_items - 1 AND s.step = n.node - t.n_items + 1;
CREATE VIEW members AS 
SELECT n.tree_id, n.node, l.item
FROM _nodes n
JOIN _leaves l ON l.tree_id = n.tree_id
    AND l.position >= n.start AND l.position < n.start + n.size;
CREATE VIEW assignments AS 
SELECT r.run_id, l.item, c.cluster
FROM runs r
JOIN _labels c ON c.run_id = r.run_id
JOIN _leaves l ON l.tree_id = r.tree_id AND l.position = c.position;
CREATE VIEW paths AS 
SELECT t.tree_id, l.item, s.step, n.node, s.distance, n.size
FROM trees t
JOIN _leaves l ON l.tree_id = t.tree_id
CROSS JOIN _nodes n ON n.tree_id = t.tree_id AND n.node >= t.n_items
    AND l.position >= n.start AND l.position < n.start + n.size
CROSS JOIN _steps s ON s.tree_id = t.tree_id AND s.step = n.node - t.n_items + 1;
CREATE VIEW meetings AS 
SELECT t.tree_id, a.item AS item_a, b.item AS item_b,
    s.step, s.step + t.n_items - 1 AS node, s.distance
FROM trees t
JOIN _leaves a ON a.tree_id = t.tree_id
JOIN _leaves b ON b.tree_id = t.tree_id AND b.position != a.position
CROSS JOIN _steps s ON s.tree_id = t.tree_id AND s.step = (
    SELECT min(n.node) - t.n_items + 1 FROM _nodes n
    WHERE n.tree_id = t.tree_id AND n.node >= t.n_items
        AND n.start + n.size > max(a.position, b.position)
        AND n.start <= min(a.position, b.position)
);
CREATE VIEW partitions AS 
SELECT t.tree_id, cut.node AS k, n.node, l.item
FROM trees t
JOIN _nodes cut ON cut.tree_id = t.tree_id AND cut.node BETWEEN 1 AND t.n_items
CROSS JOIN _steps s ON s.tree_id = t.tree_id AND s.step >= t.n_items - max(cut.node - 1, 1)
CROSS JOIN _nodes n ON n.tree_id = t.tree_id
    AND n.node IN (s.left_node, s.right_node, 2 * t.n_items - 2)
    AND iif(cut.node = 1, n.size = t.n_items, n.node < 2 * t.n_items - cut.node)
CROSS JOIN _leaves l ON l.tree_id = t.tree_id
    AND l.position >= n.start AND l.position < n.start + n.size;
CREATE VIEW jumps AS 
SELECT t.tree_id, s.step, t.n_items - s.step AS k, s.distance,
    next.distance AS next_distance, next.distance - s.distance AS jump
FROM trees t
JOIN _steps s ON s.tree_id = t.tree_id
JOIN _steps next ON next.tree_id = t.tree_id AND next.step = s.step + 1;
CREATE VIEW inversions AS 
SELECT t.tree_id, s.step, s.step + t.n_items - 1 AS node, s.distance,
    max(ifnull(a.distance, 0), ifnull(b.distance, 0)) AS child_distance
FROM trees t
JOIN _steps s ON s.tree_id = t.tree_id
LEFT JOIN _steps a ON a.tree_id = t.tree_id AND a.step = s.left_node - t.n_items + 1
LEFT JOIN _steps b ON b.tree_id = t.tree_id AND b.step = s.right_node - t.n_items + 1
WHERE s.distance < a.distance OR s.distance < b.distance;
COMMIT;
PRAGMA application_id = 1751346291;
PRAGMA user_version = 1;
