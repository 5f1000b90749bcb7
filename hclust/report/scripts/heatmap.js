// The heatmap, in leaf order: features by items, or the input matrix with its rows in order too.
import { clamp, lastAtMost, upTo } from "arrays";
import { blank, paint, scale, stroke, write } from "canvas";
import { INK, palette, ramp } from "colours";
import { data } from "data";
import { byId, explainOnHover } from "dom";
import { columns, itemsPerBin, meanScores, scoresAt, spelt } from "features";
import { measure, measured } from "format";
import { ROWS_NAMED, frame, leafAt } from "frame";
import { state, watch } from "state";
import { n, nameAt } from "tree";

const canvas = byId("heatmap");

function nameRow(pen, name, y) {
  write(pen, name, frame().left - 6, y, { align: "right", room: frame().left - 8 });
}

const featureMap = {
  height: () =>
    columns.length > ROWS_NAMED
      ? 320
      : columns.length * clamp(Math.floor(190 / columns.length), 13, 38),

  draw(pen, height) {
    const { left, right, positionAt } = frame();
    const { order, corners } = data.features;
    const colour = ramp(palette.diverging);
    // A pixel is the mean of the items whose middles it covers, or the one item that covers it.
    const means = upTo(right - left).map((x) => {
      const [from, to] = [x, x + 1].map((edge) => Math.round(positionAt(left + edge)));
      return to - from > 1 ? meanScores([[from, to]]) : scoresAt(leafAt(left + x + 0.5));
    });
    const pixelAt = (x, row) => colour(0.5 + means[x][order[row]] / (2 * palette.scoreRange));
    paint(pen, right - left, order.length, pixelAt, [left, 0, right - left, height]);

    const y = scale(0, order.length, 0, height);
    if (order.length <= ROWS_NAMED)
      order.forEach((column, row) => nameRow(pen, columns[column].name, y(row + 0.5)));
    const x = scale(0, 1, right + 4, canvas.clientWidth - 2);
    for (const link of x(1) > x(0) ? corners : []) {
      stroke(
        pen,
        link.map(([along, up]) => [Math.round(x(up)) + 0.5, Math.round(y(along)) + 0.5]),
        palette.trunk,
      );
    }
  },

  explain(position, share) {
    const column = data.features.order[Math.floor(share * columns.length)];
    const value = spelt(columns[column], scoresAt(position)[column]);
    return `${itemsPerBin > 1 ? "Around " : ""}${nameAt(position)}\n${columns[column].name}: ${value}`;
  },
};

const sampleOf = (position) => lastAtMost(data.matrix.starts, position);
const shareAt = (a, b) => data.matrix.shares[a * data.matrix.starts.length + b];

function writeCells(pen, y) {
  const { from, to, x } = frame();
  const inView = upTo(Math.round(to) - Math.round(from)).map((index) => Math.round(from) + index);
  for (const [a, b] of inView.flatMap((row) => inView.map((column) => [row, column]))) {
    const colour = shareAt(a, b) < 0.4 ? "#fff" : INK;
    write(pen, measured(shareAt(a, b) * data.matrix.unit), x(b + 0.5), y(a + 0.5), { colour });
  }
}

const matrixMap = {
  height: () => (n > ROWS_NAMED ? 400 : n * clamp(Math.floor(240 / n), 13, 34)),

  draw(pen, height) {
    const { from, to, left, right } = frame();
    const colour = ramp(palette.sequential);
    const positionAt = scale(0, height, from, to);
    const across = upTo(right - left).map((x) => sampleOf(leafAt(left + x + 0.5)));
    const down = upTo(height).map((y) => sampleOf(positionAt(y + 0.5)));
    paint(pen, right - left, height, (x, y) => colour(shareAt(across[x], down[y])), [
      left,
      0,
      right - left,
      height,
    ]);

    const y = scale(from, to, 0, height);
    if (y(1) - y(0) < 11) return;
    for (let at = Math.round(from); at < Math.round(to); at++)
      nameRow(pen, nameAt(at), y(at + 0.5));
    if (frame().leafWidth > 44 && y(1) - y(0) > 18 && data.matrix.starts.length === n)
      writeCells(pen, y);
  },

  explain(position, share) {
    const [from, to] = state.view;
    const pair = [sampleOf(position), sampleOf(from + share * (to - from))];
    const names = pair.map((sample) => nameAt(data.matrix.starts[sample])).join(" and ");
    return `${names}\n${measure} ${measured(shareAt(...pair) * data.matrix.unit)}`;
  },
};

const map = data.matrix ? matrixMap : featureMap;
/** The map as last drawn. A new cut only moves the white lines on it. */
let picture;

watch(["view"], () => {
  const { pen, height } = blank(canvas, map.height());
  map.draw(pen, height);
  picture = canvas.width && pen.getImageData(0, 0, canvas.width, canvas.height);
});

watch(["view", "partition"], () => {
  const { from, to, x } = frame();
  const { starts } = state.partition;
  const pen = canvas.getContext("2d");
  if (picture) pen.putImageData(picture, 0, 0);
  const inView = starts.subarray(lastAtMost(starts, from) + 1, lastAtMost(starts, to - 0.5) + 1);
  if (inView.length > 60) return;
  for (const start of inView) pen.clearRect(Math.round(x(start)) - 1, 0, 1, canvas.clientHeight);
});

explainOnHover(
  canvas,
  (x, y) => leafAt(x) !== null && map.explain(leafAt(x), clamp(y / canvas.clientHeight, 0, 0.9999)),
);
