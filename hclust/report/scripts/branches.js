// Drawing a tree and its height axis, for the dendrogram and the step player.
import { grid, ticks, write } from "canvas";
import { data } from "data";
import { end, height, left, middle, n, right, start, walk } from "tree";

/** Round heights that crowd towards 0, as a square-root scale needs. */
function stretchedTicks(top) {
  const decade = 10 ** Math.floor(Math.log10(top));
  const heights = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5].map((factor) => factor * decade);
  return [0, ...heights.filter((each) => each > top / 80 && each <= top)];
}

export function drawHeightAxis(pen, { left, right, top, y, isStretched }) {
  const heights = isStretched ? stretchedTicks(top) : ticks(0, top);
  const shown = (value) => (data.isSimilarity ? 1 - value : value);
  const widest = grid(
    pen,
    heights.map(shown),
    (value) => y(Math.max(0, shown(value))),
    left,
    right,
  );
  write(pen, data.axis, Math.max(7, left - widest - 22), (y(0) + y(top)) / 2, { turn: 90 });
}

/**
 * Draw the merges in view, and return them. A branch under a pixel wide is one line to the floor,
 * and a merge that falls on the pixels of the one before is skipped, as most of a long chain's do.
 */
export function drawBranches(pen, { from, to, leafWidth, x, y }, colourOf) {
  const narrowest = 1 / leafWidth;
  const snap = (value) => Math.round(value * devicePixelRatio) / devicePixelRatio;
  const across = (node) => snap(Math.max(-9, Math.min(9999, x(middle[node]))));
  const isWhole = (node) => node < n || end[node] - start[node] <= narrowest;
  const up = (node) => snap(y(isWhole(node) ? 0 : height[node]));
  const thickness = leafWidth > 12 ? 2 : 1;
  const bar = (x0, y0, x1, y1) =>
    pen.fillRect(
      Math.min(x0, x1),
      Math.min(y0, y1),
      Math.abs(x1 - x0) + thickness,
      Math.abs(y1 - y0) + thickness,
    );

  const drawn = [];
  let before = [];
  pen.translate(1 - thickness, 1 - thickness);
  walk(from, to, narrowest, (node) => {
    const [a, b, level] = [left[node], right[node], up(node)];
    const corners = [across(a), up(a), across(b), up(b), level];
    if (corners.every((value, index) => value === before[index])) return;
    before = corners;
    pen.fillStyle = colourOf(node, node);
    bar(across(a), level, across(b), level);
    for (const child of [a, b]) {
      pen.fillStyle = colourOf(node, child);
      bar(across(child), level, across(child), up(child));
    }
    drawn.push(node);
  });
  pen.translate(thickness - 1, thickness - 1);
  return drawn;
}
