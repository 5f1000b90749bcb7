// Under the dendrogram: the items' names where they fit, then a bar of clusters and one per label.
import { upTo } from "arrays";
import { blank, textWidth, write } from "canvas";
import { INK, clusterColour, palette } from "colours";
import { data } from "data";
import { byId, explainOnHover } from "dom";
import { clipToFrame, frame, leafAt } from "frame";
import { state, toggleCluster, update, watch } from "state";
import { nameAt } from "tree";

const canvas = byId("leaves");
const [CLUSTER_BAR, LABEL_BAR, GAP, LONGEST_NAME] = [18, 12, 4, 110];
let namesHeight = 0;

/** The names in view, whether they must be turned upright, and the height that they take. */
function planNames() {
  const { from, to, leafWidth } = frame();
  if (leafWidth < 11) return { positions: [], height: 0 };
  const positions = upTo(Math.ceil(to) - Math.floor(from)).map((index) => Math.floor(from) + index);
  const widest = Math.max(...positions.map((position) => textWidth(nameAt(position))));
  const isUpright = widest > leafWidth - 4;
  return {
    positions,
    isUpright,
    height: 6 + (isUpright ? Math.ceil(Math.min(widest, LONGEST_NAME)) : 14),
  };
}

/** Fill a bar by the value at each pixel, and return its stretches as [value, left, right]. */
function drawBar(pen, top, height, valueAt, colourOf) {
  const { left, right } = frame();
  const stretches = [];
  for (let x = left; x < right; x++) {
    const value = valueAt(leafAt(x + 0.5));
    if (stretches.at(-1)?.[0] === value) stretches.at(-1)[2]++;
    else stretches.push([value, x, x + 1]);
  }
  for (const [value, from, to] of stretches) {
    Object.assign(pen, { fillStyle: colourOf(value) }).fillRect(from, top, to - from, height);
  }
  return stretches;
}

function drawClusters(pen, top) {
  const { partition } = state;
  const colourOf = (cluster) => clusterColour(partition, cluster);
  for (const [cluster, from, to] of drawBar(
    pen,
    top,
    CLUSTER_BAR,
    (at) => partition.clusterAt(at),
    colourOf,
  )) {
    if (to - from > 5 && to < frame().right) pen.clearRect(to - 1, top, 1, CLUSTER_BAR);
    if (to - from < textWidth(String(cluster)) + 4) continue;
    write(pen, String(cluster), (from + to) / 2, top + CLUSTER_BAR / 2 + 1, {
      colour: palette.inks[colourOf(cluster)],
    });
  }
}

watch(["partition", "view"], () => {
  const { left, x } = frame();
  const names = planNames();
  const top = (namesHeight = names.height);
  const { pen } = blank(canvas, top + CLUSTER_BAR + GAP + data.labels.length * (LABEL_BAR + GAP));
  const title = (text, y) => write(pen, text, left - 6, y, { align: "right", room: left - 8 });

  title("Cluster", top + CLUSTER_BAR / 2);
  drawClusters(pen, top);
  data.labels.forEach(({ name, legend, codes }, index) => {
    const barTop = top + CLUSTER_BAR + GAP + index * (LABEL_BAR + GAP);
    title(name, barTop + LABEL_BAR / 2);
    drawBar(
      pen,
      barTop,
      LABEL_BAR,
      (at) => codes[at],
      (code) => legend[code][1],
    );
  });

  clipToFrame(pen);
  const style = names.isUpright ? { turn: 90, align: "right", room: LONGEST_NAME } : {};
  for (const at of names.positions)
    write(pen, nameAt(at), x(at + 0.5), names.isUpright ? 1 : 8, { colour: INK, ...style });
});

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const position = leafAt(offsetX);
  if (position === null) return;
  if (offsetY < namesHeight) update({ selection: { node: position } });
  else toggleCluster(state.partition.clusterAt(position));
});

/** An item's name, cluster and labels. */
export function introduce(position) {
  const labels = data.labels.map(
    ({ name, legend, codes }) => `${name}: ${legend[codes[position]][0]}`,
  );
  return [nameAt(position), `Cluster ${state.partition.clusterAt(position)}`, ...labels];
}

explainOnHover(canvas, (x) => leafAt(x) !== null && introduce(leafAt(x)).join("\n"));
