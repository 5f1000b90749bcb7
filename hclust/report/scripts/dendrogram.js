// The dendrogram, coloured by the current cut. A click selects a branch.
import { clamp } from "arrays";
import { drawBranches, drawHeightAxis } from "branches";
import { blank, dot, stroke } from "canvas";
import { INK, clusterColour, palette } from "colours";
import { byId, explainOnHover } from "dom";
import { counted, measure, measured } from "format";
import { clipToFrame, frame } from "frame";
import { picked, selected, state, update, watch } from "state";
import { end, height, left, middle, n, nameAt, right, start } from "tree";

const canvas = byId("dendrogram");
/** How near to a line, in pixels, a click counts. */
const REACH = 10;
let drawn = [];

/** The colour of the line from `node` down to `child`: a cluster's, if the child lies in one. */
function colourOf(node, child) {
  const { partition } = state;
  const cluster = partition.clusterAt(start[child]);
  if (cluster !== partition.clusterAt(end[child] - 1)) return palette.trunk;
  return clusterColour(partition, cluster);
}

function shadeSelection(pen) {
  const { x, y, top } = frame();
  const { node } = state.selection ?? {};
  const ceiling = node >= n ? y(height[node]) - 8 : y(top);
  pen.fillStyle = "#eaf1f9";
  for (const [from, to] of selected() ?? [])
    pen.fillRect(x(from), ceiling, x(to) - x(from), y(0) + 7 - ceiling);
}

/** The way down from a node to one of its leaves. */
function pathDown(node, leaf) {
  const { x, y } = frame();
  const points = [[x(middle[node]), y(height[node])]];
  while (node >= n) {
    const child = leaf < end[left[node]] ? left[node] : right[node];
    points.push([x(middle[child]), y(height[node])], [x(middle[child]), y(height[child])]);
    node = child;
  }
  return points;
}

function markSelection(pen) {
  const { x, y } = frame();
  const { node, pair = [] } = state.selection ?? {};
  for (const leaf of pair) stroke(pen, pathDown(node, leaf), INK, 2.5);
  for (const each of node === undefined ? [] : [node, ...picked()]) {
    dot(pen, x(middle[each]), y(height[each]), 6, "#fff");
    dot(pen, x(middle[each]), y(height[each]), 4.5, INK);
  }
}

watch(["partition", "view", "selection", "isStretched"], () => {
  const { pen } = blank(canvas);
  shadeSelection(pen);
  pen.clearRect(0, 0, frame().left, canvas.clientHeight);
  pen.clearRect(frame().right, 0, canvas.clientWidth, canvas.clientHeight);
  drawHeightAxis(pen, frame());
  clipToFrame(pen);
  drawn = drawBranches(pen, frame(), colourOf);
  markSelection(pen);
});

/** The node whose crossbar, or whose stem, is nearest to a point; null if none is within reach. */
export function nodeAt(pointX, pointY) {
  const { x, y } = frame();
  let [nearest, least] = [null, REACH];
  const consider = (node, x0, x1, y0, y1) => {
    const nearY = clamp(pointY, Math.min(y0, y1), Math.max(y0, y1));
    const gap = Math.hypot(pointX - clamp(pointX, x0, x1), pointY - nearY);
    if (gap < least) [nearest, least] = [node, gap];
  };
  for (const node of pointX < frame().left || pointX > frame().right ? [] : drawn) {
    const level = y(height[node]);
    consider(node, x(middle[left[node]]), x(middle[right[node]]), level, level);
    for (const child of [left[node], right[node]]) {
      consider(child, x(middle[child]), x(middle[child]), level, y(height[child]));
    }
  }
  return nearest;
}

canvas.addEventListener("click", (event) => {
  const node = nodeAt(event.offsetX, event.offsetY);
  update({ selection: node === null ? null : { node } });
});

explainOnHover(canvas, (x, y) => {
  const node = nodeAt(x, y);
  canvas.style.cursor = node === null ? "" : "pointer";
  if (node === null || node < n) return node !== null && nameAt(node);
  return `${counted(end[node] - start[node], "item")}, joined at ${measure} ${measured(height[node])}`;
});
