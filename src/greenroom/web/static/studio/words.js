// The words of an act: the player's examples, or the character's lines.
import { toast } from "../owner.js";
import { condition, sentenceOf } from "./conditions.js";
import { splitLines } from "./dialogs.js";
import { h, icon, iconButton, plural } from "./dom.js";
import { typing } from "./fields.js";
import { notes } from "./findings.js";
import { edit, set } from "./saving.js";
import { actOfWords, at, draw, path, state } from "./state.js";
import { suggestions } from "./suggestions.js";

const SHOWN = 5;
const unfolded = new Set();

function flip(keys) {
  if (!unfolded.delete(path(keys))) unfolded.add(path(keys));
  draw();
}

function row(item, keys, label, isLine) {
  const textKeys = isLine ? [...keys, "text"] : keys;
  const when = [...keys, "when"];
  const save = (now, was) => (now ? set(textKeys, now, was) : set(keys, null, isLine ? { ...item, text: was } : was));
  const text = isLine ? item.text : item;
  const open = unfolded.has(path(when));
  return h("li", { key: path(keys) },
    h("div.wording", typing(text, save, { "aria-label": `${label} ${keys.at(-1) + 1}` }),
      isLine && iconButton("branch", "Say this only when…", () => flip(when), { "aria-expanded": open }),
      iconButton("close", `Remove “${text.slice(0, 60)}”`, () => set(keys, null))),
    item.when && !open && h("button.link.only", { onclick: () => flip(when) }, `Only when ${sentenceOf(item.when)}`),
    open && condition("This line is used", when, "always"),
    notes(keys));
}

function adder(label, add) {
  const flush = ({ target }) => {
    const texts = splitLines(target.value);
    target.value = target.saved = "";
    if (texts.length) add(texts);
    if (texts.length > 1) toast(`Added ${texts.length}.`);
  };
  const onkeydown = (event) => event.key === "Enter" && !event.isComposing && (event.preventDefault(), flush(event));
  const oninput = (event) => event.inputType === "insertFromPaste" && splitLines(event.target.value).length > 1 && flush(event);
  const props = { value: "", rows: 1, placeholder: `${label}, or paste many`, "aria-label": label, onkeydown, oninput, onchange: flush };
  return h("li.adding", { key: "add" }, h("div.wording", icon("plus"), h("textarea.typing", props)));
}

export function words(title, keys, { help, adding } = {}) {
  const isLine = !["hear", "accept"].includes(keys.at(-1));
  const noun = isLine ? "line" : "example";
  const items = at(keys) ?? [];
  const act = actOfWords(keys);
  const add = (texts) => {
    unfolded.add(path(keys));
    return edit({ do: "add", keys, value: isLine ? texts.map((text) => ({ text })) : texts });
  };
  const hidden = unfolded.has(path(keys)) || items.length < SHOWN + 3 ? 0 : items.length - SHOWN;
  const rows = items.slice(0, items.length - hidden).map((item, index) => row(item, [...keys, index], `${title}, ${noun}`, isLine));
  return h("div.words", { class: isLine ? "says" : "hears", role: "group", "aria-label": title },
    h("div.row.tight", h("h4", title),
      items.length ? h("span.muted.small", title.toLowerCase() === `${noun}s` ? items.length : plural(items.length, noun)) : act?.lacks && h("span.badge.warn", `Needs ${isLine ? "a line" : "examples"}`),
      state.expert && act && h("code.id", act.id)),
    help && h("p.muted.small", help),
    h("ul", rows,
      hidden > 0 && h("li.more", { key: "more" }, h("button.link", { onclick: () => flip(keys) }, `Show ${hidden} more`)),
      adder(adding ?? `Add ${isLine ? "a line" : "an example"}`, add)),
    act?.builtin.length > 0 && !(isLine && items.length) && !act.lacks && h("p.muted.small", "Built in: ", act.builtin.slice(0, 4).join(" · ")),
    notes(keys),
    act && suggestions(act, items, add));
}
