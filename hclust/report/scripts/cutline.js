// The line that cuts the tree: dragged, or moved with the arrow keys.
import { lastAtMost } from "arrays";
import { data } from "data";
import { byId } from "dom";
import { counted, measured } from "format";
import { frame } from "frame";
import { stored } from "partition";
import { cutAt, state, watch } from "state";
import { n, reached } from "tree";

const line = byId("cut");

/** Where it was dragged or stored; otherwise midway between the last merge made and the next. */
function heightOfCut() {
  const { partition, dragged } = state;
  if (dragged !== null) return dragged;
  if (partition === stored) return data.stored.height;
  const below = reached[partition.kept - 1] ?? 0;
  return below / 2 + (reached[partition.kept] ?? below * 1.06) / 2;
}

watch(["partition", "dragged", "view", "isStretched"], () => {
  const { left, top, y } = frame();
  const height = heightOfCut();
  const isAway = height === null || height > top;
  line.style.left = `${left}px`;
  line.style.top = `${y(isAway ? top : Math.max(0, height))}px`;
  line.classList.toggle("idle", isAway);
  line.firstChild.textContent =
    height === null ? "Drag to cut at one height" : `${isAway ? "↑" : "↕"} ${measured(height)}`;
  line.ariaValueNow = state.partition.k;
  line.ariaValueText = counted(state.partition.k, "cluster");
});

line.addEventListener("pointerdown", (event) => line.setPointerCapture(event.pointerId));

// As a threshold does, the line stops the merging before the first merge above it.
line.addEventListener("pointermove", (event) => {
  if (!line.hasPointerCapture(event.pointerId)) return;
  const height = frame().heightAt(event.clientY - byId("plot").getBoundingClientRect().top);
  cutAt(n - 1 - lastAtMost(reached, height), height);
});

line.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  cutAt(state.partition.k + step);
});
