// Follows the box's event stream, and notices when it is gone.

import { request, takePulse } from "./api.js";
import { app, redraw, tell } from "./app.js";
import { play } from "./sound.js";
import { showFrame } from "./strip.js";

const SILENCE = 2500; // the box sends a pulse every second
const RETRY = 300;

let wanted, controller, timer;
let failures = 0;

const handlers = {
  table(table) {
    if (!app.online) tell([]); // what was last said is out of date
    Object.assign(app, { table, online: true, snapshots: app.snapshots + 1 });
    handlers.pulse(table);
  },
  pulse(pulse) {
    takePulse(pulse);
    redraw();
  },
  news(news) {
    if (news.said.length) tell(news.said, news.cues[0]);
    play(news);
  },
  frame: showFrame,
};

/** Called on every draw: has the right stream open, or none. */
export function follow() {
  const path = app.code && !document.hidden && `events?frames=${Number(app.place.view === "box")}`;
  const key = `${path} ${app.code} ${app.catalogue.language}`;
  if (key === wanted) return;
  wanted = key;
  controller?.abort();
  clearTimeout(timer);
  if (path) listen(path);
  else goOffline();
}

function reconnect() {
  wanted = null;
  redraw();
}

function goOffline() {
  app.online = false;
  redraw();
}

async function listen(path) {
  const own = (controller = new AbortController());
  const key = wanted;
  const giveUpIn = (ms) => {
    clearTimeout(timer);
    timer = setTimeout(() => own.abort(), ms);
  };
  let wait = RETRY;
  // Short tries find a returning network soon, and a long one now and then gets through a slow one.
  giveUpIn(failures % 8 === 0 ? SILENCE + 1000 : 700);
  try {
    const response = await request(path, { signal: own.signal });
    if (response.ok) {
      for await (const [, name, data] of messages(response.body.getReader())) {
        failures = 0;
        giveUpIn(SILENCE);
        handlers[name]?.(JSON.parse(data));
      }
    } else if (response.status !== 401) {
      wait = SILENCE;
      tell([(await response.json()).error], "busy");
    }
  } catch {} // however it ended, the cure is the same
  if (own !== controller || key !== wanted) return;
  failures += 1;
  goOffline();
  clearTimeout(timer);
  timer = setTimeout(reconnect, wait);
}

async function* messages(reader) {
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const parts = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    rest = parts.pop();
    yield* parts.map((part) => part.match(/^event: (\w+)\ndata: (.*)/s));
  }
}

document.addEventListener("visibilitychange", redraw);
for (const event of ["online", "offline"]) {
  addEventListener(event, () => {
    goOffline();
    reconnect();
  });
}
