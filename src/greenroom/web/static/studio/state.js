// What the editor knows: the draft as the server last gave it, and where the author is.
import { call } from "../api.js";
import { capital, inWords } from "./dom.js";

const embedded = (id) => JSON.parse(document.getElementById(id).textContent);

export const setup = embedded("setup");
export const state = { view: null, tab: "write", keys: [], checkup: null, expert: localStorage.getItem("greenroom-expert") === "yes" };

const acts = { player: new Map(), character: new Map(), words: new Map() };

export function adopt(view) {
  state.view = view;
  for (const index of Object.values(acts)) index.clear();
  for (const act of view.acts) {
    acts[act.player ? "player" : "character"].set(act.id, act);
    if (act.words && !acts.words.has(path(act.words))) acts.words.set(path(act.words), act);
  }
}

export const path = (keys) => keys.map(encodeURIComponent).join("/");
adopt(JSON.parse(embedded("view")));

export const base = `/owner/api/studio/${encodeURIComponent(state.view.id)}`;
export const get = (address) => call("GET", base + address);
export const post = (address, body) => call("POST", base + address, { body });
// A Blob is given two minutes, where other calls get twenty seconds.
export const postSlowly = (address, body) => post(address, new Blob([JSON.stringify(body)], { type: "application/json" }));

export const at = (keys, data = state.view.document) => keys.reduce((inner, key) => (inner && Object.hasOwn(inner, key) ? inner[key] : undefined), data);
export const namesAt = (keys) => {
  const names = Object.keys(at(keys) ?? {});
  // JavaScript puts keys that are numbers first, so the server sends the true order of those.
  return state.view.order[keys.join("/")]?.filter((name) => names.includes(name)) ?? names;
};
export const within = (keys, outer) => outer.every((key, index) => key === keys[index]);
export const playerAct = (id) => acts.player.get(id);
export const characterAct = (id) => acts.character.get(id);
export const actOfWords = (keys) => acts.words.get(path(keys));
export const who = () => state.view.document?.name ?? state.view.id;

export const titleOf = (keys) => (keys.length ? capital((keys.length > 2 && at([...keys, "called"])) || inWords(keys.at(-1))) : who());

/** The entry whose page shows the field at `keys`. */
export function entryOf(keys) {
  if (["compliance", "grounding", "behaviours", "strictness", "debrief"].includes(keys[0])) return ["behaviours"];
  if (keys[0] === "everyday") return ["everyday"];
  const entry = keys.slice(0, keys[0] === "topics" && keys[2] === "facts" && keys.length > 3 ? 4 : 2);
  return entry.length > 1 && at(entry)?.constructor === Object ? entry : [];
}

export const address = (tab, keys = state.keys) => `#${[tab, path(keys)].filter(Boolean).join("/")}`;

export function go(tab, keys = state.keys) {
  Object.assign(state, { tab, keys });
  location.hash = address(tab, keys);
  draw();
}

/** A value that outlasts a reload of this tab. */
export function remembered(name, initial) {
  const key = `greenroom-studio-${state.view.id}-${name}`;
  const value = JSON.parse(sessionStorage.getItem(key)) ?? initial;
  addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(value)));
  return value;
}

let painter, due, pressed;

export function drawWith(paint) {
  painter = paint;
  paint();
}

export function draw() {
  if (due) return;
  due = true;
  if (!pressed) queueMicrotask(flush);
}

function flush() {
  pressed = false;
  if (!due) return;
  due = false;
  painter();
}

// Leaving a field saves it. A redraw between press and release would move what is being clicked.
addEventListener("pointerdown", ({ target }) => {
  pressed = !target.closest("select");
  if (pressed) setTimeout(flush, 600);
}, true);
addEventListener("click", () => ((pressed = false), setTimeout(flush)), true);

/** Data that a pane fetches when it is shown, and again whenever `stamp` differs. */
export function fetched(address) {
  const pane = { data: null, error: null, stamp: undefined, busy: false };
  pane.need = (stamp) => {
    if (pane.busy || pane.stamp === stamp) return pane.data;
    Object.assign(pane, { busy: true, stamp });
    get(address)
      .then((data) => Object.assign(pane, { data, error: null }), (error) => (pane.error = error.message))
      .finally(() => ((pane.busy = false), draw()));
    return pane.data;
  };
  return pane;
}
