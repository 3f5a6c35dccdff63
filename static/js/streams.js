// Following a stream of server-sent events. Each connection begins with the whole state, so nothing can be missed.

const SILENCE_MS = 50_000; // the server pings more than twice as often
const RECONNECT_MS = 1500;

/**
 * Keeps a stream open while the page is in view, and returns a function that opens it afresh.
 * `address()` says where it is, or gives nothing if there is no more to follow. The `listeners` are by the name of
 * their event; `alive` hears of any message or ping, and `error` of a lost line, which is tried again.
 */
export function followStream(address, listeners) {
  let source = null;
  let timer;

  function stop() {
    source?.close();
    source = null;
    clearTimeout(timer);
  }

  function alive() {
    listeners.alive?.();
    clearTimeout(timer);
    timer = setTimeout(connect, SILENCE_MS);
  }

  function connect() {
    stop();
    if (document.hidden || !address()) return;
    source = new EventSource(address());
    source.addEventListener("message", alive);
    source.addEventListener("ping", alive);
    source.addEventListener("rest", stop);
    source.addEventListener("error", () => {
      stop();
      timer = setTimeout(connect, RECONNECT_MS * (1 + Math.random()));
    });
    for (const [name, listener] of Object.entries(listeners)) source.addEventListener(name, listener);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", (event) => event.persisted && connect());
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => source || connect());
  return connect;
}
