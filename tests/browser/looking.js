// What a player would find wrong with the page as it stands: a list of faults, empty if none.
async () => {
  // A new control ignores presses for a moment. Waiting here leaves no gap for another pause to start.
  for (let tries = 0; tries < 100 && document.querySelector("[data-ui-arming], [data-ui-settling]"); tries++) {
    await new Promise((go) => setTimeout(go, 50));
  }
  const faults = [];
  const root = document.documentElement;
  const panel = [...document.querySelectorAll("dialog")].findLast(
    (dialog) => dialog.getClientRects().length && getComputedStyle(dialog).position === "fixed",
  );
  const scope = panel ?? document.body;
  const named = (element) => `${element.tagName} ${element.id} ${element.textContent.trim().slice(0, 30)}`;
  const isShown = (element) =>
    element.getClientRects().length &&
    getComputedStyle(element).visibility === "visible" &&
    !element.closest(".spoken, details:not([open]) > :not(summary)");
  const atMiddleOf = (element) => {
    const { x, y, width, height } = element.getClientRects()[0];
    return document.elementFromPoint(x + width / 2, y + height / 2);
  };

  if (root.scrollWidth > root.clientWidth) faults.push(`scrolls sideways: ${root.scrollWidth}`);

  for (const face of document.querySelectorAll(".piles .face")) {
    if (isShown(face) && face.offsetWidth < 12) faults.push(`a card is ${face.offsetWidth} px wide`);
  }

  const ending = document.querySelector("#ending");
  for (const control of scope.querySelectorAll("a[href], button, input, select, summary")) {
    // The ending lies over the cards on purpose, and a column's cards over each other.
    if (!isShown(control) || (ending && control.matches(".card"))) continue;
    if (!control.contains(atMiddleOf(control))) control.scrollIntoView({ block: "center", inline: "nearest" });
    const [box, found] = [control.getClientRects()[0], atMiddleOf(control)];
    if (!control.contains(found)) faults.push(`can't be hit: ${named(control)}, under ${found && named(found)}`);
    if (box.left < -1 || box.right > root.clientWidth + 1) faults.push(`off the screen: ${named(control)}`);
  }
  for (const element of document.querySelectorAll("*")) {
    if (element.scrollTop || element.scrollLeft) element.scrollTo(0, 0);
  }

  const lines = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !isShown(element) || element.closest("option, noscript")) continue;
    const scale = element.getScreenCTM?.().a ?? 1;
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < 11.99) faults.push(`${size} px text: ${named(element)}`);
    const range = new Range();
    range.selectNode(walker.currentNode);
    const frame = element.closest("button, .button, td, .seat, .tiles div, .sheet, .notes")?.getBoundingClientRect();
    const scrolls = element.closest(".wide, .race, h1 small");
    for (const box of range.getClientRects()) {
      if (!scrolls && !element.closest(".name")) {
        const [left, right] = frame ? [frame.left, frame.right] : [0, root.clientWidth];
        if (box.left < left - 1.5 || box.right > right + 1.5) faults.push(`spills: ${named(element)}`);
        lines.push({ box, element, inset: size * 0.2, layer: element.closest("#ending, .toast, .refused") });
      }
    }
  }
  lines.forEach((one, index) => {
    for (const other of lines.slice(index + 1)) {
      const across = Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left);
      const down = Math.min(one.box.bottom, other.box.bottom) - Math.max(one.box.top, other.box.top);
      if (one.layer === other.layer && across > 2 && down > one.inset + other.inset) {
        faults.push(`overlap: ${named(one.element)} / ${named(other.element)}`);
      }
    }
  });
  return [...new Set(faults)];
}
