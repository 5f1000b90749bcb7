// The keys to the heatmap's colours, and a note on what the view leaves out.
import { palette } from "colours";
import { data } from "data";
import { byId, element } from "dom";
import { columns, itemsPerBin } from "features";
import { grouped, measure, measured } from "format";
import { frame } from "frame";
import { watch } from "state";
import { n } from "tree";

const legend = (title, ...keys) =>
  element("span", { className: "legend" }, element("b", {}, title), ...keys);

function rampLegend(title, low, stops, high) {
  const style = `background: linear-gradient(90deg, ${stops.join()})`;
  return legend(
    title,
    element("span", {}, low),
    element("span", { className: "ramp", style }),
    element("span", {}, high),
  );
}

const key = ([level, colour]) =>
  element(
    "span",
    {},
    element("span", { className: "swatch", style: `background: ${colour}` }),
    level,
  );

function heatLegend() {
  if (data.matrix)
    return rampLegend(measure, measured(0), palette.sequential, measured(data.matrix.unit));
  const title = columns[0].is_log ? "z-score of log(1 + x)" : "z-score";
  return rampLegend(title, `−${palette.scoreRange}`, palette.diverging, `+${palette.scoreRange}`);
}

const missing = data.features?.scores.includes(NaN) ? [key(["missing", palette.missing])] : [];
byId("legends").append(
  heatLegend(),
  ...missing,
  ...data.labels.map((bar) => legend(bar.name, bar.legend.map(key))),
);

watch(["view"], () => {
  const { from, to, leafWidth } = frame();
  const notes = [
    to - from < n &&
      `Showing ${grouped(Math.round(to - from))} of ${grouped(n)} items; drag sideways to move.`,
    leafWidth < 1 && "Branches under a pixel wide are collapsed.",
    leafWidth < 1 && data.features && "The heatmap averages the items in each pixel.",
    data.features &&
      itemsPerBin > 1 &&
      `Features are held as means of about ${Math.ceil(itemsPerBin)} neighbours.`,
  ];
  byId("view-note").textContent = notes.filter(Boolean).join(" ");
});
