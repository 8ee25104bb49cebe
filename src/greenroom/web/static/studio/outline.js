// All that the character knows, as a tree that can be searched.
import { capital, h, icon, iconButton, inWords, steady } from "./dom.js";
import { addButton, menu } from "./fields.js";
import { findingsIn } from "./findings.js";
import { allFacts, create, factKeys, KINDS } from "./kinds.js";
import { address, at, draw, entryOf, namesAt, path, state, titleOf, who, within } from "./state.js";

const MOST = 60;
const ROOMY = 30;
const flipped = new Map();
let query = "";
let marks = new Map();

/** Call before each redraw. */
export function mark() {
  marks = new Map();
  for (const act of state.view.acts) if (act.lacks) marks.set(path(entryOf(act.keys)), ["gap", act.player ? "Needs examples" : "Needs a line"]);
  for (const { keys, severity } of findingsIn([])) if (severity === "error") marks.set(path(entryOf(keys)), ["error", "Has an error"]);
}

export function marksOf(keys) {
  const [look, label] = marks.get(path(keys)) ?? [];
  const secret = keys[0] === "topics" && at([...keys, "secret"]);
  return (look || secret) && h("span.marks", secret && h("span", { role: "img", "aria-label": "Secret", title: "Secret" }, icon("lock")),
    look && h("span.dot", { class: look, role: "img", "aria-label": label, title: label }));
}

const isCurrent = (keys) => ["write", "acts"].includes(state.tab) && keys.length === state.keys.length && within(keys, state.keys);

const link = (keys, label = titleOf(keys), ...more) =>
  h("a", { href: address(state.tab === "acts" ? "acts" : "write", keys), "aria-current": isCurrent(keys) ? "true" : null },
    h("span.label", label), marksOf(keys), more);

// There may be thousands, and few of them change.
function item(keys, label) {
  const key = path(keys) || "top";
  const entry = at(keys);
  const stamp = `${entry?.called} ${Boolean(entry?.secret)} ${marks.get(path(keys))} ${state.tab === "acts"} ${isCurrent(keys)}`;
  return steady("li", { key }, stamp, () => link(keys, label));
}

function topic(name, roomy) {
  const keys = ["topics", name];
  const open = flipped.get(name) ?? (roomy || (state.keys[0] === "topics" && state.keys[1] === name));
  const flip = () => (flipped.set(name, !open), draw());
  return h("li", { key: name },
    h("div.branch", iconButton("right", `Facts of ${titleOf(keys)}`, flip, { "aria-expanded": open }), link(keys),
      iconButton("plus", `Add a fact to ${titleOf(keys)}`, () => create("facts", { topic: name, open: true }))),
    open && h("ul.leaves", namesAt([...keys, "facts"]).map((fact) => item([...keys, "facts", fact]))));
}

const sections = () => Object.keys(KINDS).filter((section) => KINDS[section].group);

function group(title) {
  const kinds = sections().filter((section) => KINDS[section].group === title);
  const options = kinds.filter((section) => !KINDS[section].rare).map((section) => [section, capital(KINDS[section].one)]);
  const add = (section) => create(section, { open: true });
  const entry = (section) => (name) => h("li", { key: `${section} ${name}` }, link([section, name], undefined, kinds.length > 1 && h("span.kind", KINDS[section].one)));
  return [h("h2", title), h("ul", kinds.map((section) => namesAt([section]).map(entry(section)))),
    options.length > 1 ? menu([["", "+ Add…"], ...options], "", add, { class: "adder", "aria-label": `Add to “${title}”` })
      : addButton(`Add a ${KINDS[kinds[0]].one}`, () => add(kinds[0]))];
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
export const matches = (text, wanted) => folded(wanted).split(/\s+/).every((word) => folded(text).includes(word));

const textsIn = (data) => (typeof data === "string" ? [(!state.expert && state.view.conditions[data]?.sentence) || data] : data && typeof data === "object"
  ? Object.entries(data).flatMap(([key, inner]) => (key === "facts" ? [] : [...(key === "values" || key === "answers" ? Object.keys(inner).map(inWords) : []), ...textsIn(inner)])) : []);

function results() {
  const entries = [...allFacts().map(factKeys), ...["topics", ...sections()].flatMap((section) => namesAt([section]).map((name) => [section, name]))];
  const places = [...entries.map((keys) => [keys, titleOf(keys), at(keys)]), [[], who(), [at(["scene"]), at(["player"])]],
    [["everyday"], "Everyday talk", at(["everyday"])], [["behaviours"], "Behaviour", at(["compliance"])]];
  const found = places.map(([keys, title, data]) => ({ keys, title, named: matches(title, query), text: textsIn(data).find((text) => matches(text, query)) }))
    .filter(({ named, text }) => named || text).sort((one, other) => other.named - one.named);
  return [h("h2", { role: "status" }, found.length ? `${found.length} found` : "Nothing found"),
    h("ul.results", found.slice(0, MOST).map(({ keys, title, text }) => h("li", { key: path(keys) || "top" }, link(keys, title, text && h("small", text))))),
    found.length > MOST && h("p.muted.small", "Add a word to narrow it down.")];
}

export function outline() {
  const oninput = ({ target }) => ((query = target.value.trim()), draw());
  const roomy = namesAt(["topics"]).length === 1 || allFacts().length <= ROOMY;
  const groups = [...new Set(sections().map((section) => KINDS[section].group))];
  return [
    h("div.search", icon("search"), h("input", { id: "search", type: "search", placeholder: "Search everything", "aria-label": "Search everything", autocomplete: "off", oninput })),
    h("div.tree", { key: query ? "results" : "tree" }, query ? results() : [
      h("ul", item([], "Character and scene"), item(["behaviours"], "Behaviour"), item(["everyday"], "Everyday talk")),
      h("h2", "What the character knows"), h("ul", namesAt(["topics"]).map((name) => topic(name, roomy))),
      h("div.row.tight", addButton("Fact", () => create("facts", { open: true })), addButton("Topic", () => create("topics", { open: true }))),
      groups.map(group)]),
  ];
}
