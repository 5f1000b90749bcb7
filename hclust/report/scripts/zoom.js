// Moving along the tree: buttons, a pinch or Ctrl and the wheel, a drag, a double click.
import { clamp } from "arrays";
import { nodeAt } from "dendrogram";
import { byId } from "dom";
import { frame } from "frame";
import { look, state, update, watch } from "state";
import { end, n, start } from "tree";

const span = () => state.view[1] - state.view[0];

function zoom(factor, about = (state.view[0] + state.view[1]) / 2) {
  if (factor < 1 && span() <= 4) return;
  look(about - (about - state.view[0]) * factor, span() * factor);
}

/** Fill the view with some items, and at least `least` in all. */
export function zoomTo(ranges, least = 4) {
  const [from, to] = [ranges[0][0], ranges.at(-1)[1]];
  const wanted = Math.max(to - from, least);
  look(Math.round((from + to - wanted) / 2), wanted);
}

byId("zoom-in").onclick = () => zoom(1 / 2);
byId("zoom-out").onclick = () => zoom(2);
byId("zoom-all").onclick = () => look(0, n);

byId("stretch").onclick = () => update({ isStretched: !state.isStretched });

watch(["isStretched"], () => (byId("stretch").ariaPressed = state.isStretched));
watch(["view"], () => (byId("zoom-out").disabled = byId("zoom-all").disabled = span() === n));

byId("dendrogram").addEventListener("dblclick", (event) => {
  const node = nodeAt(event.offsetX, event.offsetY);
  if (node === null) look(0, n);
  else zoomTo([[start[node], end[node]]]);
});

function onWheel(event) {
  // The wheel alone still scrolls the page.
  if (event.ctrlKey || event.metaKey) {
    const x = event.clientX - byId("plot").getBoundingClientRect().left;
    zoom(2 ** clamp(event.deltaY / 100, -0.5, 0.5), frame().positionAt(x));
  } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY) && span() < n) {
    look(state.view[0] + event.deltaX / frame().leafWidth, span());
  } else return;
  event.preventDefault();
}

function panOnDrag(canvas) {
  let grip = null;
  canvas.addEventListener(
    "pointerdown",
    (event) => (grip = { x: event.clientX, from: state.view[0], moved: false }),
  );
  canvas.addEventListener("pointermove", (event) => {
    if (!grip || !event.buttons || span() === n) return;
    grip.moved ||= Math.abs(event.clientX - grip.x) > 4;
    if (!grip.moved) return;
    canvas.setPointerCapture(event.pointerId);
    look(grip.from - (event.clientX - grip.x) / frame().leafWidth, span());
  });
  // The click that ends a drag selects nothing.
  const endDrag = (event) => {
    if (grip?.moved) event.stopImmediatePropagation();
    grip = null;
  };
  canvas.addEventListener("click", endDrag, { capture: true });
}

document.querySelector(".stage").addEventListener("wheel", onWheel, { passive: false });
document.querySelectorAll(".stage canvas").forEach(panOnDrag);
