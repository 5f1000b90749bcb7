// The curves behind the choice of k. A click tries that number of clusters.
import { blank, dot, grid, scale, stroke, ticks, write } from "canvas";
import { INK, palette } from "colours";
import { data } from "data";
import { byId, explainOnHover } from "dom";
import { counted, measure, measured, number } from "format";
import { cutAt, state, watch } from "state";

const { k, silhouette, merit, height } = data.curves;
const LEFT = 50;

/** Plot `values` against log k, with `faint` dashed behind them. */
function chart(canvas, values, faint, explain) {
  const x = (count) =>
    scale(
      Math.log(k[0] / 1.1),
      Math.log(k.at(-1) * 1.1),
      LEFT,
      canvas.clientWidth,
    )(Math.log(count));
  const all = [...values, ...faint].filter(Number.isFinite);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const margin = (high - low) * 0.06 || Math.abs(high) / 10 || 1;

  watch(["partition"], () => {
    const { pen, width, height: tall } = blank(canvas);
    const y = scale(low - margin, high + margin, tall - 24, 8);
    grid(pen, all.length ? ticks(low - margin, high + margin, 5) : [], y, LEFT, width);
    for (const tick of data.curves.ticks) write(pen, String(tick), x(tick), tall - 9);

    const points = (series) => k.map((each, at) => [x(each), y(series[at] ?? NaN)]);
    pen.setLineDash([4, 4]);
    stroke(pen, points(faint), palette.trunk, 1.25);
    pen.setLineDash([]);
    stroke(pen, points(values), INK, 1.5);
    for (const point of points(values)) dot(pen, ...point, 2, INK);

    const current = points(values)[k.indexOf(state.partition.k)];
    if (!current || state.partition.kept === null) return;
    stroke(
      pen,
      [
        [current[0], 0],
        [current[0], tall - 24],
      ],
      "#2f6fb755",
      1.5,
    );
    dot(pen, ...current, 5, "#2f6fb7");
  });

  const nearest = (pointX) => {
    const gaps = k.map((each) => Math.abs(x(each) - pointX));
    return gaps.indexOf(Math.min(...gaps));
  };
  canvas.onclick = (event) => cutAt(k[nearest(event.offsetX)]);
  explainOnHover(canvas, (at) => `${counted(k[nearest(at)], "cluster")}\n${explain(nearest(at))}`);
}

chart(
  byId("silhouette-curve"),
  silhouette,
  merit,
  (at) => `silhouette ${number(silhouette[at], 3)}`,
);
chart(
  byId("height-curve"),
  data.isSimilarity ? height.map((each) => 1 - each) : height,
  [],
  (at) => `next merge at ${measure} ${measured(height[at])}`,
);
