// Parallel coordinates: all clusters together, and a panel for each.
import { clamp, positionsIn, sizeOf, upTo } from "arrays";
import { blank, scale, stroke, textWidth, write } from "canvas";
import { clusterRow } from "clusters";
import { INK, clusterColour } from "colours";
import { data } from "data";
import { byId, element, explainOnHover } from "dom";
import { columns, itemsPerBin, meanScores, scoresAt, spelt } from "features";
import { selected, state, watch } from "state";
import { n } from "tree";

const [LINES, PANEL_LINES, CLUSTERS_DRAWN, MEANS_DRAWN, PANELS] = [400, 50, 200, 24, 24];
let panelsShown = PANELS;
/** For the partition in view: its clusters, each with its items and mean; and the columns drawn. */
let groups, axes;

function prepare() {
  const { partition } = state;
  groups = partition.largest(Math.max(CLUSTERS_DRAWN, panelsShown)).map((cluster) => {
    const ranges = partition.rangesOf(cluster);
    return {
      cluster,
      ranges,
      size: partition.sizes[cluster],
      mean: meanScores(ranges),
      colour: clusterColour(partition, cluster),
    };
  });
  const between = columns.map((_, at) =>
    groups.reduce((sum, { size, mean }) => sum + size * (mean[at] || 0) ** 2, 0),
  );
  const telling = upTo(columns.length).sort((a, b) => between[b] - between[a]);
  axes = telling.slice(0, state.width < 700 ? 13 : data.features.axesShown);
  // A selection from many is in the heatmap's order, which keeps like features together.
  axes =
    axes.length < columns.length
      ? data.features.order.filter((column) => axes.includes(column))
      : upTo(columns.length);
}

/** Draw the axes in a box. Returns the x of each, and a function that draws a row of scores. */
function drawAxes(pen, left, right, top, bottom) {
  const xs = axes.map(
    (_, at) =>
      Math.round(
        axes.length > 1 ? scale(0, axes.length - 1, left, right)(at) : (left + right) / 2,
      ) + 0.5,
  );
  const ys = axes.map((column) => scale(columns[column].low, columns[column].high, bottom, top));
  for (const x of xs)
    stroke(
      pen,
      [
        [x, top],
        [x, bottom],
      ],
      "#dcdcd8",
    );
  const line = (scores, colour, width) => {
    const points = axes.map((column, at) => [xs[at], ys[at](scores[column])]);
    // One axis has nothing to join: its values are dashes.
    stroke(
      pen,
      axes.length > 1 ? points : [-30, 30].map((side) => [xs[0] + side, points[0][1]]),
      colour,
      width,
    );
  };
  return { xs, line };
}

const widestName = () => Math.max(...axes.map((column) => textWidth(columns[column].name)));

function sampled(ranges, count) {
  const size = sizeOf(ranges);
  return positionsIn(ranges, Math.min(size, count), Math.max(1, size / count));
}

function drawMean(pen, line, { mean, colour }, width) {
  pen.globalAlpha = 1;
  line(mean, "#fff", width + 2);
  line(mean, colour, width);
}

function drawOverview() {
  const { pen, width, height } = blank(byId("parallel"));
  const widest = widestName();
  const isTurned = widest > width / axes.length - 8;
  const room = Math.min(widest, 110);
  const left = isTurned
    ? Math.max(22, 4 + 0.71 * Math.min(room, textWidth(columns[axes[0]].name)))
    : Math.max(24, widest / 2);
  const bottom = height - (isTurned ? 32 + 0.71 * room : 38);
  const { xs, line } = drawAxes(pen, left, width - (isTurned ? 22 : left), 20, bottom);
  const gap = (xs[1] ?? width) - xs[0];
  const isNumber = (end) => /^−?\d/.test(end);
  // A level's name may be shortened. A number would then be another number.
  const isLegible = (end) => textWidth(end) < gap - 2 || (gap > 34 && !isNumber(end));
  const hasEnds = axes.every((column) => columns[column].ends.every(isLegible));
  axes.forEach((column, at) => {
    const { name, ends } = columns[column];
    if (hasEnds)
      ends.forEach((end, isTop) => {
        const room = isNumber(end) ? gap : Math.min(gap - 2, 48);
        write(pen, end, xs[at], isTop ? 9 : bottom + 11, { room });
      });
    const style = isTurned ? { turn: 45, align: "right", room } : {};
    write(pen, name, xs[at], bottom + (isTurned ? 24 : 29), { colour: INK, ...style });
  });

  const chosen = selected();
  const alpha = clamp(3 / Math.sqrt(Math.min(n, LINES)), 0.15, 0.7);
  for (const { ranges, size, colour } of groups) {
    pen.globalAlpha = chosen ? alpha / 4 : size === 1 ? 0.6 : alpha;
    for (const at of sampled(ranges, Math.ceil((LINES * size) / n))) line(scoresAt(at), colour, 1);
  }
  const few = chosen ? sampled(chosen, LINES / 4) : [];
  pen.globalAlpha = clamp(4 / Math.sqrt(few.length), 0, 1);
  for (const at of few)
    line(
      scoresAt(at),
      clusterColour(state.partition, state.partition.clusterAt(at)),
      few.length > 1 ? 1 : 2.5,
    );
  for (const group of groups.slice(0, MEANS_DRAWN).reverse()) {
    if (group.size > 1 && (!chosen || group.cluster === state.selection.cluster))
      drawMean(pen, line, group, groups.length > 10 ? 2 : 3);
  }

  byId("parallel-note").textContent = [
    "Each axis runs from a feature's least value to its greatest. Thick lines are cluster means.",
    n > LINES &&
      `Thin lines are a sample of about ${LINES}${itemsPerBin > 1 ? `, each the mean of about ${Math.ceil(itemsPerBin)} neighbours` : ""}.`,
    axes.length < columns.length &&
      `These are the ${axes.length} features on which the clusters differ most.`,
    state.partition.k > CLUSTERS_DRAWN && `Only the ${CLUSTERS_DRAWN} largest clusters are drawn.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function drawPanels() {
  const shown = groups.filter(({ cluster }) => cluster <= panelsShown);
  const canvases = shown.map(() => element("canvas"));
  byId("panels").replaceChildren(
    ...shown.map(({ cluster }, at) =>
      element("div", { className: "card" }, clusterRow(cluster), canvases[at]),
    ),
  );
  byId("more-panels").hidden = state.partition.k <= panelsShown;
  shown.forEach((group, at) => {
    const { pen, width, height } = blank(canvases[at]);
    const areNamed = widestName() < width / axes.length - 4;
    const side = areNamed ? widestName() / 2 + 2 : 3;
    const { xs, line } = drawAxes(pen, side, width - side, 3, height - (areNamed ? 18 : 3));
    if (areNamed)
      axes.forEach((column, axis) => write(pen, columns[column].name, xs[axis], height - 6));
    explainOnHover(canvases[at], (pointX) => {
      const column = axes[xs.findLastIndex((x, axis) => !axis || pointX > (x + xs[axis - 1]) / 2)];
      return `${columns[column].name}: mean ${spelt(columns[column], group.mean[column])}`;
    });
    const positions = group.size > 1 ? sampled(group.ranges, PANEL_LINES) : [];
    pen.globalAlpha = clamp(1.6 / Math.sqrt(positions.length), 0, 0.6);
    for (const position of positions) line(scoresAt(position), group.colour, 1);
    drawMean(pen, line, group, 2);
  });
}

byId("more-panels").onclick = () => {
  panelsShown += PANELS;
  prepare();
  drawPanels();
};

watch(["partition"], () => {
  panelsShown = PANELS;
  prepare();
  drawPanels();
});
watch(["partition", "selection"], drawOverview);
