// Fields that save themselves. Each is given the keys of what it shows.
import { button, capital, h, icon, iconButton, inWords } from "./dom.js";
import { notes } from "./findings.js";
import { set } from "./saving.js";
import { at, namesAt, path, state } from "./state.js";

/** A box that grows with its text. `save` gets the new text, and the one it began from. */
export function typing(value, save, { multiline, ...props } = {}) {
  const commit = ({ target }) => {
    const was = target.saved;
    if (target.value === was) return;
    target.saved = target.value;
    save(target.value.trim(), was);
  };
  const onkeydown = (event) => {
    if (event.key === "Escape") event.target.value = event.target.saved;
    if (event.key !== "Enter" || multiline || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    commit(event);
  };
  return h("textarea.typing", { value, rows: Math.ceil(value.length / 64) || 1, onchange: commit, onkeydown, ...props });
}

export const labelled = (label, control, help) => h("label.field", h("span", label), control, help && h("small", help));

export const text = (label, keys, { help, required, ...props } = {}) =>
  h("div", labelled(label, typing(at(keys) ?? "", (now, was) => set(keys, now || (required ? was : null), was || null), props), help), notes(keys));

export function number(label, keys, { help, ...props } = {}) {
  const onchange = ({ target }) => {
    if (!target.reportValidity()) return;
    const was = target.saved === "" ? null : Number(target.saved);
    target.saved = target.value;
    set(keys, target.value === "" ? null : target.valueAsNumber, was);
  };
  return h("div", labelled(label, h("input", { type: "number", value: at(keys) ?? "", onchange, ...props }), help), notes(keys));
}

export const checkbox = (label, checked, change, help) =>
  h("label.switch", h("input", { type: "checkbox", role: "switch", checked, onchange: ({ target }) => change(target.checked) }),
    h("span", label, help && h("small", help)));

/** The usual value is left out of the file. */
export const toggle = (label, keys, usual, help) => checkbox(label, at(keys) ?? usual, (on) => set(keys, on === usual ? null : on), help);

/** Options are [value, label], or [label, options] for a group. */
export function menu(options, value, choose, props = {}) {
  const values = options.flatMap(([first, second]) => (Array.isArray(second) ? second.map(([each]) => each) : [first]));
  const option = ([first, second]) =>
    Array.isArray(second) ? second.length > 0 && h("optgroup", { label: first }, second.map(option)) : h("option", { value: String(first) }, second);
  const onchange = ({ target }) => {
    const chosen = values.find((each) => String(each) === target.value);
    target.value = value;
    choose(chosen);
  };
  return h("select", { value, onchange, ...props }, options.map(option), !values.includes(value) && option([value, `${inWords(value)} (missing)`]));
}

export const choice = (label, keys, options, usual = "", help) =>
  h("div", labelled(label, menu(options, at(keys) ?? usual, (value) => set(keys, value === usual ? null : value)), help), notes(keys));

export const named = (names) => names.map((name) => [name, capital(inWords(name))]);

export const panel = (title, help, ...body) =>
  h("section.panel", { key: title }, h("header", h("h3", title), help && h("p.muted", help)), body);

export const folded = (title, open, ...body) => h("details.panel.fold", { key: title, open }, h("summary", icon("right"), h("h3", title)), h("div.stack", body));

export const addButton = (label, onclick) => button([icon("plus"), label], onclick, "quiet add");

/** How the entry at `owner` changes variables. */
export function effects(owner) {
  const keys = [...owner, "effect"];
  const { names } = state.view.menus;
  const used = namesAt(keys).filter((name) => at([...keys, name]) !== undefined);
  const free = namesAt(["variables"]).filter((name) => !used.includes(name) && names[name]);
  const row = (name) => {
    const here = [...keys, name];
    const { values } = names[name] ?? {};
    const amount = at(here);
    const steps = [...new Set([3, 2, 1, -1, -2, -3, amount])].map((by) => [by, `goes ${by < 0 ? "down" : "up"} by ${Math.abs(by)}`]);
    const options = values?.map((value) => [value, `becomes ${inWords(value)}`]) ?? steps;
    const exactly = ({ target }) => target.reportValidity() && ((target.saved = target.value), set(here, target.valueAsNumber));
    return h("div.clause", { key: path(here) }, h("strong", capital(inWords(name))),
      menu(options, amount, (value) => set(here, value), { "aria-label": `Effect on ${inWords(name)}` }),
      !values && h("input", { type: "number", required: true, value: amount, onchange: exactly, "aria-label": `Amount added to ${inWords(name)}` }),
      iconButton("close", `Remove the effect on ${inWords(name)}`, () => (used.length > 1 ? set(here, null) : set(keys, null))));
  };
  const add = (name) => set([...keys, name], names[name].values?.[0] ?? 1);
  return h("div.stack.tight", { role: "group", "aria-label": "Effects" }, used.map(row),
    free.length > 0 && menu([["", "+ Change a variable…"], ...named(free)], "", add, { key: "add", class: "adder", "aria-label": "Add an effect" }),
    !used.length && !free.length && h("p.muted.small", "Add a variable, such as trust, and this can raise or lower it."),
    notes(keys));
}
