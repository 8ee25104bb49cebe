// Edits go to the server one after another. One that fails is held, with its text, until the
// author has decided about it.
import { toast } from "../owner.js";
import { button, h, isDirty } from "./dom.js";
import { adopt, at, draw, get, post, remembered, state } from "./state.js";

const POLL = 3000;

export const history = remembered("history", { undo: [], redo: [] });
export const saving = { pending: 0, failed: remembered("failed", []), reverts: 0 };

let queue = Promise.resolve();

/** Run a call that answers with the draft, once those before it have finished. */
export function inTurn(send, review) {
  saving.pending += 1;
  draw();
  const done = queue.then(send).then((view) => {
    if (view.before && (view.before !== view.revision || review)) {
      history.undo.push({ before: view.before, after: view.revision, review });
      history.redo.length = 0;
    }
    // A later edit is on the screen already, and this answer does not have it.
    if (saving.pending === 1 || view.place?.length) adopt(view);
    return view;
  });
  queue = done.catch(() => (state.view.revision = null)).then(() => {
    saving.pending -= 1;
    if (state.view.revision === null) refresh();
    draw();
  });
  return done;
}

export const settled = () => queue;

/** For a dialog, which shows a failure itself. */
export const submit = (edits, review) => inTurn(() => post("/edits", { edits, review }), review);

export function edit(...edits) {
  edits = structuredClone(edits);
  edits.forEach(anticipate);
  return submit(edits).catch((error) => {
    saving.failed.push({ edits, message: error.message, code: error.code });
    draw();
  });
}

export const change = (keys, value, was = at(keys)) => ({ keys, value: value ?? null, was: was ?? null });
export const set = (keys, value, was) => edit(change(keys, value, was));

function anticipate({ do: kind = "set", keys, value }) {
  if (kind !== "set" && kind !== "add") return;
  const holder = keys.slice(0, -1).reduce((data, key) => (data[key] ??= {}), state.view.document);
  const key = keys.at(-1);
  if (kind === "add") holder[key] = [...(holder[key] ?? []), ...structuredClone(value)];
  else if (value !== null) holder[key] = structuredClone(value);
  else if (Array.isArray(holder)) holder.splice(key, 1);
  else delete holder[key];
}

export async function step(redo) {
  await settled();
  const [from, to] = redo ? [history.redo, history.undo] : [history.undo, history.redo];
  const last = from.pop();
  if (!last) return;
  const [revision, earlier] = redo ? [last.before, last.after] : [last.after, last.before];
  try {
    await inTurn(() => post("/revert", { revision, earlier, review: last.review, redo }));
    to.push(last);
    saving.reverts += 1;
  } catch (error) {
    if (error.code) from.length = 0;
    else from.push(last);
    toast(error.code === "conflict" ? `${error.message} Undoing would overwrite that.` : error.message);
  }
  draw();
}

async function refresh() {
  if (saving.pending || document.hidden) return;
  const turn = queue;
  try {
    const now = await get("/state");
    const view = now.revision === state.view.revision ? Object.assign(state.view, now) : await get("");
    if (turn !== queue) return;
    if (view !== state.view && state.view.revision) toast("The file was changed elsewhere. This is the new version.");
    adopt(view);
    draw();
  } catch (error) {
    if (error.code) toast(error.message);
  }
}

setInterval(refresh, POLL);
addEventListener("focus", refresh);
addEventListener("beforeunload", (event) => {
  if (saving.pending || saving.failed.length || isDirty(document.activeElement)) event.preventDefault();
});

const texts = (value) => (value && typeof value === "object" ? Object.values(value).flatMap(texts) : value === null || value === undefined ? [] : [value]);

export const failures = () => saving.failed.map((failure) => {
  const forget = () => (saving.failed.splice(saving.failed.indexOf(failure), 1), draw());
  const conflict = failure.code === "conflict";
  const typed = texts(failure.edits.map((each) => each.value)).join("\n");
  const again = () => (forget(), edit(...failure.edits.map((each) => ({ ...each, force: conflict }))));
  return h("div.notice.bad.stack.tight", { role: "alert" },
    h("p", h("strong", "Not saved. "), failure.message),
    typed && h("p.typed", "Yours: ", typed),
    h("div.row.tight", button(conflict ? "Keep mine" : "Try again", again), button(conflict ? "Keep theirs" : "Discard", forget)));
});
