// The findings of `check`, each shown once, beside the innermost field that causes it.
import { h, icon } from "./dom.js";
import { saving } from "./saving.js";
import { fetched, state, within } from "./state.js";

// The lists show these gaps in their own way.
const GAPS = ["no-examples", "no-lines"];
const JARGON = {
  tell_when: "“Tells the truth”", lie_when: "“Lies”", otherwise: "“Otherwise”", hear: "examples", say: "lines",
  elicit: "lines that angle for it", confess: "confession",
};

export const checkup = fetched("/checkup");
let shown = new Set();
let current = [];

/** Call before each redraw. Until the new checkup comes, the last one stands. */
export function gather() {
  const { view } = state;
  const found = saving.pending ? checkup.data : checkup.need(view.revision);
  const fresh = found?.revision === view.revision;
  const stale = view.loads ? (found?.problems ?? []).filter((each) => each.severity !== "error") : [];
  const all = fresh ? found.problems : [...view.problems, ...stale];
  current = [...new Map(all.map((each) => [each.line + each.message, each])).values()];
  shown = new Set();
}

export const allFindings = () => current.filter((each) => each.code !== "draft");
export const findingsIn = (keys) => allFindings().filter((each) => !GAPS.includes(each.code) && within(each.keys, keys));

const worded = (text) => text.split("`").map((part, index) => (index % 2 ? (!state.expert && JARGON[part]) || h("code", part) : part));

export const finding = (each, ...more) =>
  h("div.finding", { class: each.severity }, icon("warn"),
    h("p", h("span.unseen", `${each.severity}: `), worded(each.message), " ", h("span.fix", worded(each.fix)), more));

export function notes(keys, test = () => true) {
  const here = findingsIn(keys).filter((each) => !shown.has(each) && test(each));
  here.forEach((each) => shown.add(each));
  return h("div.findings", here.map((each) => finding(each)));
}
