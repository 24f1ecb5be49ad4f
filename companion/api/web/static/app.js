// What this device knows. Change it, then call `redraw`.

export const app = {
  code: recall("code"),
  catalogue: null,
  table: null, // the latest snapshot
  snapshots: 0,
  online: false,
  news: { lines: [] },
  place: history.state ?? { view: "play" },
  watching: recall("watching") ?? innerWidth >= 1600,
  draw: null,
};

let due = false;

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    if (app.catalogue) app.draw();
  });
}

let fading;

/** Shown for as long as it takes to look up and read it. */
export function tell(lines, kind) {
  app.news = { lines, kind };
  clearTimeout(fading);
  if (lines.length && app.code) fading = setTimeout(tell, 6000 + 40 * lines.join().length, []);
  redraw();
}

export function go(view, id) {
  history.pushState((app.place = { view, id }), "");
  redraw();
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

// A browser may forbid storage. Then choices last as long as the page.
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {}
  redraw();
  return value;
}

/** A text by its id, worded as the box would. */
export function t(id, args = {}) {
  const { texts } = app.catalogue;
  const text = (args.count === 1 && texts[`${id}_one`]) || texts[id];
  return text.replace(/\{(\w+)\}/g, (_, name) => args[name]);
}

export function clockFace(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
