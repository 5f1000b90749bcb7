// What the reader has chosen. Every part of the page is drawn from this.
import { clamp } from "arrays";
import { data } from "data";
import { cutInto, stored } from "partition";
import { n, rangesOf } from "tree";

export const state = {
  partition: stored,
  /** The height that the cut was dragged to; null when it was set by number. */
  dragged: null,
  /** The stretch of leaf order that is in view. */
  view: [0, n],
  /** null, { cluster }, { node }, or { node, pair } for two items and where they meet. */
  selection: null,
  /** Whether heights are on a square-root scale, which opens up the low branches. */
  isStretched: data.tree.isStretched,
  width: document.body.clientWidth,
};

const watchers = [];

/** Call `draw` now, and whenever the page's width or one of `keys` changes. */
export function watch(keys, draw) {
  watchers.push({ keys: [...keys, "width"], draw });
  draw();
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => changes[key] !== state[key]);
  Object.assign(state, changes);
  for (const { keys, draw } of watchers) if (keys.some((key) => changed.includes(key))) draw();
}

export function show(partition, dragged = null) {
  const isGone =
    state.selection?.cluster !== undefined && !partition.sizes[state.selection.cluster];
  update({ partition, dragged, selection: isGone ? null : state.selection });
}

export function cutAt(k, dragged = null) {
  k = clamp(k, 1, n);
  show(state.partition.kept === n - k ? state.partition : cutInto(k), dragged);
}

export function toggleCluster(cluster) {
  update({ selection: state.selection?.cluster === cluster ? null : { cluster } });
}

/** The items selected, or null. */
export function selected() {
  const { selection, partition } = state;
  if (!selection) return null;
  return "cluster" in selection ? partition.rangesOf(selection.cluster) : rangesOf(selection.node);
}

/** The positions of the one or two items picked by name. */
export function picked() {
  return state.selection?.pair ?? (state.selection?.node < n ? [state.selection.node] : []);
}

/** Show `span` positions from `from`, or as near to that as the tree allows. */
export function look(from, span) {
  span = clamp(span, Math.min(n, 4), n);
  from = clamp(from, 0, n - span);
  update({ view: [from, from + span] });
}

new ResizeObserver(() => update({ width: document.body.clientWidth })).observe(document.body);
