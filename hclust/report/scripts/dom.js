// Building elements. Strings always become text nodes, so a user's names can never be markup.
export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const link = (text, onclick) => element("button", { className: "link", onclick }, text);

/** Show the text that `explain(x, y)` gives, if any, beside the pointer. */
export function explainOnHover(target, explain) {
  const tooltip = byId("tooltip");
  target.addEventListener("pointermove", (event) => {
    const text = event.buttons ? null : explain(event.offsetX, event.offsetY);
    tooltip.hidden = !text;
    if (!text) return;
    tooltip.textContent = text;
    tooltip.style.left = "0";
    tooltip.style.left = `${Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 24)}px`;
    tooltip.style.top = `${event.clientY + 16}px`;
  });
  target.addEventListener("pointerleave", () => (tooltip.hidden = true));
}
