// The merges one at a time, beside the table of distances that decides each.
import { positionsIn } from "arrays";
import { drawBranches, drawHeightAxis } from "branches";
import { blank, scale, textWidth, write } from "canvas";
import { INK } from "colours";
import { data } from "data";
import { byId, element } from "dom";
import { counted, measure, measured } from "format";
import { stored } from "partition";
import { watch } from "state";
import { end, height, left, n, nameAt, reached, right, start } from "tree";

const slider = byId("step");
const MILLISECONDS_A_STEP = 1400;
let timer = null;

/** A cluster by its first few members: "a", "{a, b}", "{a, b, +3}". */
function label(from, size) {
  const names = positionsIn([[from, from + size]], size > 3 ? 2 : 3).map(nameAt);
  return size === 1 ? names[0] : `{${names.join(", ")}${size > 3 ? `, +${size - 2}` : ""}}`;
}

function caption(made) {
  const stops =
    made === stored.kept ? `The stored cut stops here, with ${counted(n - made, "cluster")}. ` : "";
  if (made === n - 1)
    return `${stops}After ${counted(made, "step")}, all the items are in one cluster.`;
  const node = n + made;
  const [a, b] = [left[node], right[node]].map((side) =>
    label(start[side], end[side] - start[side]),
  );
  return `${stops}Step ${made + 1} of ${n - 1}: ${a} and ${b} merge at ${measure} ${measured(height[node])}.`;
}

function drawTree(made) {
  const { pen, width, height: tall } = blank(byId("step-tree"));
  const leafWidth = (width - 64) / n;
  const widest = Math.max(...data.names.map(textWidth));
  const isUpright = widest > leafWidth - 4;
  const floor = tall - (leafWidth < 11 ? 8 : 10 + (isUpright ? Math.min(widest, 80) : 14));
  const top = 1.05 * reached[n - 2] || 1;
  const frame = {
    from: 0,
    to: n,
    left: 64,
    right: width,
    top,
    leafWidth,
    x: scale(0, n, 64, width),
    y: scale(0, top, floor, 8),
  };
  drawHeightAxis(pen, frame);
  for (const [isDue, colour] of [
    [(merge) => merge > made, "#e4e3de"],
    [(merge) => merge < made, INK],
    [(merge) => merge === made, "#2f6fb7"],
  ]) {
    drawBranches(pen, frame, (node) => (isDue(node - n) ? colour : "transparent"));
  }
  const style = isUpright ? { turn: 90, align: "right", room: 80 } : {};
  for (let at = 0; at < n && leafWidth >= 11; at++) {
    write(pen, nameAt(at), frame.x(at + 0.5), floor + (isUpright ? 6 : 14), {
      colour: INK,
      ...style,
    });
  }
}

/** The lower triangle, with the two clusters that merge next marked. */
function drawTable(made) {
  const table = byId("step-table");
  if (made === n - 1) return table.replaceChildren();
  const { ranges, distances } = data.steps[made];
  const isMerging = ranges.map(
    ([from]) => from === start[n + made] || from === start[right[n + made]],
  );
  const heading = (at) => {
    const text = label(...ranges[at]);
    return element(
      "th",
      { className: `name ${isMerging[at] ? "merging" : ""}`, title: text },
      text,
    );
  };
  const cell = (row, column) => {
    const className = ["", "merging", "chosen"][isMerging[row] + isMerging[column]];
    return element("td", { className }, measured(distances[(row * (row - 1)) / 2 + column]));
  };
  const rows = ranges.map((_, row) =>
    element(
      "tr",
      {},
      heading(row),
      ranges.slice(0, row).map((_, column) => cell(row, column)),
    ),
  );
  table.replaceChildren(
    element(
      "tr",
      {},
      element("th"),
      ranges.slice(0, -1).map((_, at) => heading(at)),
    ),
    ...rows.slice(1),
  );

  const [chosen, box] = [table.querySelector(".chosen"), table.parentNode];
  box.scrollTo(
    chosen.offsetLeft - box.clientWidth * 0.6,
    chosen.offsetTop - box.clientHeight * 0.6,
  );
}

function goTo(made) {
  slider.value = made;
  byId("step-caption").textContent = caption(made);
  byId("step-back").disabled = made === 0;
  byId("step-next").disabled = made === n - 1;
  drawTree(made);
  drawTable(made);
  if (made === n - 1) play(false);
}

function play(isOn) {
  clearInterval(timer);
  timer = isOn ? setInterval(() => goTo(slider.valueAsNumber + 1), MILLISECONDS_A_STEP) : null;
  byId("step-play").textContent = isOn ? "Pause" : "Play";
}

function stepBy(steps) {
  play(false);
  goTo(slider.valueAsNumber + steps);
}

byId("step-back").onclick = () => stepBy(-1);
byId("step-next").onclick = () => stepBy(1);
slider.oninput = () => stepBy(0);
byId("step-play").onclick = () => {
  if (slider.valueAsNumber === n - 1) goTo(0);
  play(timer === null);
};
watch([], () => goTo(slider.valueAsNumber));
