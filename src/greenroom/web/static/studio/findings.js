// The findings of `check`, each shown once, beside the innermost field that causes it.
import { h, icon } from "./dom.js";
import { saving } from "./saving.js";
import { draw, fetched, state, within } from "./state.js";

// The lists show these gaps in their own way.
const GAPS = ["no-examples", "no-lines"];
const PAUSE = 600;
const rest = {};

export const checkup = fetched("/checkup");
let shown = new Set();
let current = [];

/** Call before each redraw. Until the new checkup comes, the last one stands. */
export function gather() {
  const { view } = state;
  // The proofs wait for a pause, so that they never hold up the rehearsal.
  if (rest.revision !== view.revision) {
    clearTimeout(rest.timer);
    Object.assign(rest, { revision: view.revision, over: false, timer: setTimeout(() => ((rest.over = true), draw()), PAUSE) });
  }
  const found = saving.pending || !rest.over ? checkup.data : checkup.need(view.revision);
  const fresh = found?.revision === view.revision;
  const stale = view.loads ? (found?.problems ?? []).filter((each) => each.severity !== "error") : [];
  const all = fresh ? found.problems : [...view.problems, ...stale];
  current = [...new Map(all.map((each) => [each.line + each.message, each])).values()];
  shown = new Set();
}

export const allFindings = () => current.filter((each) => each.code !== "draft");
export const findingsIn = (keys) => allFindings().filter((each) => !GAPS.includes(each.code) && within(each.keys, keys));

export function finding(each, ...more) {
  const [message, fix] = (!state.expert && state.tab !== "file" && each.plain) || [each.message, each.fix];
  const worded = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));
  return h("div.finding", { class: each.severity }, icon("warn"),
    h("p", h("span.unseen", `${each.severity}: `), worded(message), " ", h("span.fix", worded(fix)), more));
}

export function notes(keys, test = () => true) {
  const here = findingsIn(keys).filter((each) => !shown.has(each) && test(each));
  here.forEach((each) => shown.add(each));
  return h("div.findings", here.map((each) => finding(each)));
}
