// Has htmx draw a part of the page again when its round has changed, but no more often than the part allows.

/** Reads a message of a round's stream: its `dataset` says how the round stands, and its children are the racers. */
export const roundIn = ({ data }) => new DOMParser().parseFromString(data, "text/html").body.firstElementChild;

/** Returns a function that asks for a redrawing. `part()` is the element that fetches, and `pauseMs()` the wait. */
export function redrawer(part, pauseMs) {
  let isWanted = false;
  let isBusy = false;

  async function redraw() {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    const pause = (share) => new Promise((resolve) => setTimeout(resolve, share * pauseMs()));
    while (isWanted && part()) {
      // In a big group, everyone hears of a change at the same moment.
      const share = Math.random() / 2;
      await pause(share);
      if (!document.hidden && window.htmx && part()) {
        isWanted = false;
        htmx.process(part());
        htmx.trigger(part(), "outdated");
      }
      await pause(1 - share);
    }
    isBusy = false;
  }

  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    // A Wi-Fi sign-in page names no device.
    const hasFailed = !ctx.reply?.device || ctx.reply.status >= 500 || ctx.reply.lackedCookie;
    const wasCutShort = ctx.reply?.status === 200 && !ctx.reply.page.body.children.length;
    if (ctx.sourceEvent?.type === "outdated" && (hasFailed || wasCutShort)) redraw();
  });
  return redraw;
}
