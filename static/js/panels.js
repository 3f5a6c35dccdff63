// Panels are popovers. Where there are none (Safari before 17), each opens as a modal dialog.

const hasPopovers = "showPopover" in HTMLElement.prototype;
const isOpen = (panel) => panel.open || (hasPopovers && panel.matches(":popover-open"));

export const openedPanel = () => [...document.querySelectorAll("dialog")].findLast(isOpen);

export function openPanel(panel, { modal = !hasPopovers } = {}) {
  if (isOpen(panel)) return;
  if (modal) panel.showModal();
  else panel.showPopover();
}

export function closePanel(panel) {
  if (panel?.open) panel.close();
  else if (panel && isOpen(panel)) panel.hidePopover();
}

function isOnBackdrop({ target, clientX, clientY, detail }) {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  // The second half of the double tap that opened the panel must not close it.
  return detail === 1 && (clientX < left || clientX > right || clientY < top || clientY > bottom);
}

// On the window, so that any other listener can claim the click first.
addEventListener("click", (event) => {
  if (event.defaultPrevented) return;
  if (event.target.matches("dialog[open]") && isOnBackdrop(event)) return closePanel(event.target);
  const button = event.target.closest("[popovertarget]");
  const panel = button && document.getElementById(button.getAttribute("popovertarget"));
  if (!panel || (hasPopovers && !panel.open)) return;
  event.preventDefault();
  if (panel.open) closePanel(panel);
  else openPanel(panel);
});
