// A condition built from menus. The server reads it back as a sentence.
import { button, h, iconButton, inWords } from "./dom.js";
import { menu, named, typing } from "./fields.js";
import { notes } from "./findings.js";
import { create, factOptions } from "./kinds.js";
import { set } from "./saving.js";
import { at, path, state } from "./state.js";

const MAKES = { offered: "offers", complimented: "compliments", threatened: "threats", insulted: "insults", claimed: "claims" };
const OF_FACTS = ["asked", "told", "lied", "confronted"];
const NEW = "+";

// The server tidies a tree, which would dissolve a group while it is still being filled.
const built = new Map();

function written(node, inner) {
  if (node.parts) {
    const text = node.parts.map((part) => written(part, true)).join(` ${node.join} `);
    return inner && node.parts.length > 1 ? `(${text})` : text;
  }
  if ("constant" in node) return node.constant ? "always" : "never";
  if (node.mark) return `${node.negated ? "not " : ""}${node.mark}(${node.subject})`;
  if (typeof node.value === "boolean") return `${node.value === (node.sign === "==") ? "" : "not "}${node.name}`;
  return `${node.name} ${node.sign} ${typeof node.value === "string" && !/^\w+(-\w+)*$/.test(node.value) ? `"${node.value}"` : node.value}`;
}

export const sentenceOf = (text) => state.view.conditions[text]?.sentence ?? "…";

function kinds(keys) {
  const { marks, names } = state.view.menus;
  const usable = Object.entries(marks).filter(([mark, { subjects }]) => subjects.length || MAKES[mark]);
  const group = (who, not) => usable.filter(([, each]) => each.who === who)
    .map(([mark, { deed }]) => [`${not ? "not" : "has"}:${mark}`, `${who} has ${not ? "not " : ""}${deed}`]);
  const numbers = Object.entries(names).filter(([name]) => name !== keys[0]).map(([name, { label }]) => [`is:${name}`, label]);
  return [["The player", group("player")], ["The character", group("character")], ["Variables and counts", numbers],
    ["Not yet", [...group("player", true), ...group("character", true)]]];
}

async function newSubject(mark) {
  return (await create(MAKES[mark]))?.at(-1);
}

async function clauseOf(kind, keys, old = {}) {
  const [how, name] = kind.split(":");
  const { marks, names } = state.view.menus;
  if (how === "is") return { name, sign: names[name].values ? "==" : ">=", value: names[name].values?.[0] ?? 1 };
  const { subjects } = marks[name];
  const other = subjects.find((each) => each !== `${keys[1]}.${keys[3]}`) ?? subjects[0];
  const subject = subjects.includes(old.subject) ? old.subject : other ?? (await newSubject(name));
  return subject && { mark: name, subject, negated: how === "not" };
}

function clause(node, keys, replace) {
  const { marks, names, signs } = state.view.menus;
  const kind = node.mark ? `${node.negated ? "not" : "has"}:${node.mark}` : `is:${node.name}`;
  const first = menu(kinds(keys), kind, async (chosen) => replace((await clauseOf(chosen, keys, node)) ?? node), { "aria-label": "Kind of condition" });
  if (node.mark) {
    const { subjects } = marks[node.mark];
    const options = [...(OF_FACTS.includes(node.mark) ? factOptions(subjects) : named(subjects)), ...(MAKES[node.mark] ? [[NEW, "+ A new one…"]] : [])];
    const choose = async (subject) => replace({ ...node, subject: subject === NEW ? (await newSubject(node.mark)) ?? node.subject : subject });
    return [first, menu(options, node.subject, choose, { "aria-label": "Which one" })];
  }
  const { values } = names[node.name] ?? {};
  const onchange = ({ target }) => target.reportValidity() && ((target.saved = target.value), replace({ ...node, value: target.valueAsNumber }));
  return [first,
    menu(Object.entries(signs).slice(0, values ? 2 : undefined), node.sign, (sign) => replace({ ...node, sign }), { "aria-label": "Comparison", class: "short" }),
    values ? menu(values.map((value) => [value, inWords(value)]), node.value, (value) => replace({ ...node, value }), { "aria-label": "Value" })
      : h("input", { type: "number", required: true, value: node.value, onchange, "aria-label": "Value" })];
}

function group(node, keys, replace, lead) {
  const withParts = (parts) => replace(parts.length ? { ...node, parts } : null);
  const rows = node.parts.map((part, index) => {
    const swap = (next) => withParts(next ? node.parts.with(index, next) : node.parts.toSpliced(index, 1));
    const joint = index === 1 ? menu([["and", "and"], ["or", "or"]], node.join, (join) => replace({ ...node, join }), { "aria-label": "And, or", class: "joint" })
      : h("span.joint", index ? node.join : lead);
    if (part.parts) return h("div.clause", joint, h("div.nested", group(part, keys, swap, part.join === "or" ? "either" : "both")));
    const other = node.join === "and" ? "or" : "and";
    return h("div.clause", joint, clause(part, keys, swap),
      node.parts.length > 1 && iconButton("branch", `Add an “${other}” to this one alone`, () => swap({ join: other, parts: [part] })),
      iconButton("close", "Remove this condition", () => swap(null)));
  });
  const add = async (kind) => {
    const part = await clauseOf(kind, keys);
    if (part) withParts([...node.parts, part]);
  };
  const prompt = node.parts.length ? `+ ${node.join}…` : "+ Choose when…";
  return [rows, menu([["", prompt], ...kinds(keys)], "", add, { key: "add", class: "adder", "aria-label": "Add a condition" })];
}

/** `usual` is what no condition means. It is left out of the file unless `required`. */
export function condition(label, keys, usual, { required = false, shortcuts = [] } = {}) {
  const text = at(keys) ?? usual;
  const own = built.get(path(keys));
  const tree = own?.text === text ? own.tree : state.view.conditions[text]?.tree;
  const save = (now) => set(keys, now === usual && !required ? null : now);
  const replace = (next) => {
    const now = next ? written(next) : usual;
    if (next) built.set(path(keys), { text: now, tree: next });
    else built.delete(path(keys));
    save(now);
  };
  const constant = tree && "constant" in tree;
  const root = tree?.parts ? tree : { join: "and", parts: tree && !constant ? [tree] : [] };
  return h("div.condition", { role: "group", "aria-label": label }, h("h4", label),
    h("div", { class: constant ? "clause" : "clauses" },
      constant && menu([["never", "never"], ["always", "always"]], written(tree), save, { "aria-label": "Always or never", class: "short" }),
      tree && group(root, keys, replace, "when")),
    text === "never" && shortcuts.length > 0 && h("div.row.tight", shortcuts.filter(([kind]) => kinds(keys).some(([, options]) => options.some(([each]) => each === kind)))
      .map(([kind, words]) => button(words, async () => replace(await clauseOf(kind, keys))))),
    (!tree || state.expert) && typing(text, (now) => save(now || usual), { class: "code", "aria-label": `${label}, as text` }),
    !tree && h("button.link", { onclick: () => replace(null) }, "Start again from the menus"),
    notes(keys));
}
