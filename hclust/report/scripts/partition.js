// The clusters of a cut, numbered as hclust.cut numbers them.
import { lastAtMost, upTo } from "arrays";
import { data } from "data";
import { n, order, seams } from "tree";

/** Stretches of leaf order, each within one cluster. Only an adaptive cut splits a cluster up. */
class Partition {
  /** `kept` is the number of merges made, or null for an adaptive cut. */
  constructor(starts, clusters, kept) {
    Object.assign(this, { starts, clusters, kept });
    this.k = clusters.reduce((most, cluster) => Math.max(most, cluster), 0);
    this.sizes = new Int32Array(this.k + 1);
    // Each cluster's stretches, as a linked list.
    this.first = new Int32Array(this.k + 1).fill(-1);
    this.next = new Int32Array(starts.length);
    for (let stretch = starts.length - 1; stretch >= 0; stretch--) {
      this.sizes[clusters[stretch]] += (starts[stretch + 1] ?? n) - starts[stretch];
      this.next[stretch] = this.first[clusters[stretch]];
      this.first[clusters[stretch]] = stretch;
    }
  }

  clusterAt(position) {
    return this.clusters[lastAtMost(this.starts, position)];
  }

  rangesOf(cluster) {
    const ranges = [];
    for (let stretch = this.first[cluster]; stretch >= 0; stretch = this.next[stretch]) {
      ranges.push([this.starts[stretch], this.starts[stretch + 1] ?? n]);
    }
    return ranges;
  }

  /** What the analysis said of a cluster, if this is the stored run. */
  profile(cluster) {
    return this === stored ? data.stored.profiles[cluster] : undefined;
  }

  /** The numbers of the largest clusters, then 0 if any item is left out. */
  largest(count) {
    const numbers = upTo(Math.min(count, this.k)).map((index) => index + 1);
    return this.sizes[0] ? [...numbers, 0] : numbers;
  }
}

export const stored = new Partition(data.stored.starts, data.stored.clusters, data.stored.kept);

/** The cut that keeps the first n - k merges. */
export function cutInto(k) {
  const kept = n - k;
  if (kept === stored.kept) return stored;
  const starts = new Int32Array(k);
  // One number orders the clusters: largest first, then by first item.
  const keys = new Float64Array(k);
  for (let position = 0, stretch = 0, firstItem = n; position < n; position++) {
    firstItem = Math.min(firstItem, order[position]);
    if (position < n - 1 && seams[position] < kept) continue;
    keys[stretch] = (n - (position + 1 - starts[stretch])) * n + firstItem;
    if (++stretch < k) starts[stretch] = position + 1;
    firstItem = n;
  }
  const ranked = keys.toSorted();
  return new Partition(
    starts,
    Int32Array.from(keys, (key) => 1 + lastAtMost(ranked, key)),
    kept,
  );
}
