// The number of clusters, and whether the view is still the stored run.
import { byId } from "dom";
import { counted } from "format";
import { stored } from "partition";
import { cutAt, show, state, watch } from "state";
import { n } from "tree";

const field = byId("k");

field.oninput = () => field.value && field.validity.valid && cutAt(field.valueAsNumber);
field.onchange = () => {
  if (!field.validity.valid && field.value) cutAt(Math.round(field.valueAsNumber));
  field.value = state.partition.k;
};
byId("fewer").onclick = () => cutAt(state.partition.k - 1);
byId("more").onclick = () => cutAt(state.partition.k + 1);
byId("reset").onclick = () => show(stored);

watch(["partition"], () => {
  const { k } = state.partition;
  const isStored = state.partition === stored;
  if (field.valueAsNumber !== k) field.value = k;
  byId("fewer").disabled = k <= 1;
  byId("more").disabled = k >= n;
  byId("is-stored").hidden = !isStored;
  byId("differs").hidden = isStored;
  byId("config-line").textContent = `cut: {clusters: ${k}}`;
  for (const badge of document.querySelectorAll("[data-view-badge]")) {
    Object.assign(badge, {
      hidden: isStored,
      textContent: `${counted(k, "cluster")}: not the stored run`,
    });
  }
});

for (const button of document.querySelectorAll("[data-copy]")) {
  button.onclick = async () => {
    const source = byId(button.dataset.copy);
    // Where the browser keeps its clipboard shut, the text is left selected.
    getSelection().selectAllChildren(source);
    const copying = navigator.clipboard?.writeText(source.textContent) ?? Promise.reject();
    button.textContent = await copying.then(
      () => "Copied",
      () => "Selected",
    );
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
}
