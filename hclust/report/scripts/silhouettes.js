// Each item's silhouette in the stored run, cluster by cluster, best first.
import { blank, grid, scale, stroke, textWidth, ticks, write } from "canvas";
import { INK, clusterColour } from "colours";
import { data } from "data";
import { byId } from "dom";
import { stored } from "partition";
import { watch } from "state";

const { mean, values, clusters } = data.stored.silhouettes;
const LEFT = 40;

function draw() {
  const { pen, width, height } = blank(byId("silhouettes"));
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const [x, y] = [scale(0, values.length, LEFT + 4, width), scale(low, 1, height - 24, 8)];
  grid(pen, ticks(low, 1, 8), y, LEFT, width);

  const gap = x(1) - x(0) > 6 ? 1 : 0;
  let first = 0;
  values.forEach((value, at) => {
    const [from, to] = [Math.round(x(at)), Math.round(x(at + 1))];
    pen.fillStyle = clusterColour(stored, clusters[at]);
    pen.fillRect(from, y(0), to - from - gap, y(value) - y(0) || -1);
    if (clusters[at + 1] === clusters[at]) return;
    const name = String(clusters[at]);
    if (to - x(first) > textWidth(name) + 3) write(pen, name, (x(first) + to) / 2, height - 9);
    first = at + 1;
  });

  pen.setLineDash([4, 4]);
  stroke(
    pen,
    [
      [LEFT, y(mean)],
      [width, y(mean)],
    ],
    INK,
  );
}

if (mean !== null) watch([], draw);
