// The geometry that the dendrogram, the leaves and the heatmap share.
import { clamp } from "arrays";
import { scale, textWidth } from "canvas";
import { data } from "data";
import { byId } from "dom";
import { columns } from "features";
import { state } from "state";
import { height, n, seams } from "tree";

/** The heatmap's rows are named when there are at most this many. */
export const ROWS_NAMED = 40;

function rowNames() {
  const rows = data.matrix ? data.names : columns.map((column) => column.name);
  return [
    "Cluster",
    ...data.labels.map((bar) => bar.name),
    ...(rows.length <= ROWS_NAMED ? rows : []),
  ];
}
const widestName = Math.max(...rowNames().map(textWidth));

/** The greatest height among the merges between two positions. */
function highest(from, to) {
  let most = 0;
  for (let at = Math.floor(from); at < Math.ceil(to) - 1; at++)
    most = Math.max(most, height[n + seams[at]]);
  return most;
}

const basis = () => [state.view, state.width, state.isStretched].join();

function measureFrame() {
  const { clientWidth: width, clientHeight: tall } = byId("dendrogram");
  const [from, to] = state.view;
  const left = Math.round(clamp(widestName + 10, 64, width < 500 ? 70 : 150));
  const right = width - (width < 500 || columns.length < 2 ? 4 : 44);
  const top = 1.08 * (highest(from, to) || highest(0, n) || 1);
  const power = state.isStretched ? 0.5 : 1;
  const [floor, rise] = [tall - 7, tall - 21];
  return {
    basis: basis(),
    from,
    to,
    left,
    right,
    top,
    isStretched: state.isStretched,
    leafWidth: (right - left) / (to - from),
    x: scale(from, to, left, right),
    y: (level) => floor - rise * (level / top) ** power,
    positionAt: scale(left, right, from, to),
    heightAt: (y) => top * clamp((floor - y) / rise, 0, 1) ** (1 / power),
  };
}

let current;

/** The view's edges and scales. The height axis rises to the highest merge in view. */
export function frame() {
  if (current?.basis !== basis()) current = measureFrame();
  return current;
}

/** The position under a point, or null in the margins. */
export function leafAt(x) {
  const { left, right, positionAt } = frame();
  return x < left || x >= right ? null : Math.min(n - 1, Math.floor(positionAt(x)));
}

/** Keep further drawing out of the margins. */
export function clipToFrame(pen) {
  pen.beginPath();
  pen.rect(frame().left, 0, frame().right - frame().left, pen.canvas.clientHeight);
  pen.clip();
}
