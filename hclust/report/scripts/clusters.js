// The list of the clusters in view.
import { chip } from "colours";
import { byId, element, link } from "dom";
import { describe } from "features";
import { grouped } from "format";
import { state, toggleCluster, watch } from "state";

const list = byId("cluster-list");
const PAGE = 40;
let shown = PAGE;

/** A cluster's number, size and description, as a button that selects it. */
export function clusterRow(cluster) {
  const { partition } = state;
  const description = describe(partition, cluster);
  return element(
    "button",
    { className: "row", title: description, value: cluster, onclick: () => toggleCluster(cluster) },
    chip(partition, cluster),
    element("span", { className: "text" }, description),
    element("span", { className: "size" }, `n = ${grouped(partition.sizes[cluster])}`),
  );
}

function markSelected() {
  for (const row of list.querySelectorAll(".row"))
    row.ariaPressed = Number(row.value) === state.selection?.cluster;
}

function draw() {
  const { partition } = state;
  list.replaceChildren(...partition.largest(shown).map(clusterRow));
  if (partition.k > shown)
    list.append(link(`${grouped(partition.k - shown)} more`, () => ((shown += 5 * PAGE), draw())));
  markSelected();
}

watch(["partition"], () => {
  shown = PAGE;
  draw();
});
watch(["selection"], markSelected);
