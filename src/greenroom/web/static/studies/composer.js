// The wizard's one box, which both searches the suggestions and takes a reply of their own.
import { call, newKey } from "../api.js";
import { $, complain, element, newest } from "./elements.js";

const BLANK = /\{[^{}]+\}/;

export function composer(api, meaning) {
  const box = $("text");
  let suggestions = [];
  let active = -1;
  let editing = false;
  let listing = Promise.resolve();
  let arrowed = 0;
  let sending = false;
  let failed = null;

  function choose(index) {
    active = Math.max(-1, Math.min(index, suggestions.length - 1));
    [...$("suggestions").children].forEach((item, at) => item.setAttribute("aria-selected", at === active));
    const item = $("suggestions").children[active];
    item ? box.setAttribute("aria-activedescendant", item.id) : box.removeAttribute("aria-activedescendant");
    item?.scrollIntoView({ block: "nearest" });
  }

  const unchoose = () => choose(-1);

  function item(suggestion, index) {
    const [first, second] = meaning ? [suggestion.note, `→ ${suggestion.text}`] : [suggestion.text, suggestion.note];
    const made = element("li", { id: `suggestion-${index}`, role: "option", dir: "auto" }, first, element("small", {}, second));
    // The second click of a double click would send whatever has moved into this place.
    made.addEventListener("click", (event) => event.detail < 2 && use(suggestion));
    return made;
  }

  const list = newest(
    () => call("GET", `${api}/suggestions?${new URLSearchParams({ q: editing ? "" : box.value.slice(0, 200) })}`),
    (answer) => {
      const before = suggestions[active];
      suggestions = answer.suggestions;
      $("suggestions").replaceChildren(...suggestions.map(item));
      $("suggestions").scrollTop = 0;
      // A new turn must not move another line under a wizard's Enter.
      const kept = suggestions.findIndex((each) => each.text === before?.text && each.act === before?.act);
      choose(kept < 0 && meaning && box.value ? 0 : kept);
    },
  );
  const refresh = () => (listing = list());

  function clear() {
    box.value = "";
    editing = false;
    unchoose();
  }

  function nextBlank() {
    const blank = BLANK.exec(box.value);
    if (blank) box.setSelectionRange(blank.index, blank.index + blank[0].length);
    return Boolean(blank);
  }

  function edit(text) {
    box.value = text;
    editing = true;
    unchoose();
    box.focus();
    nextBlank();
  }

  async function send(body) {
    if (sending) return;
    sending = true;
    const typed = box.value;
    // A reply that may have arrived, though its answer did not, goes again under the same key.
    const key = failed?.words === JSON.stringify(body) ? failed.key : newKey();
    clear();
    try {
      await call("POST", `${api}/replies`, { body, key });
      failed = null;
      complain("");
    } catch (error) {
      failed = { words: JSON.stringify(body), key };
      box.value ||= typed;
      complain(error.message);
    }
    sending = false;
    box.focus();
  }

  function use(suggestion) {
    if (!suggestion) return;
    if (suggestion.act) send({ act: suggestion.act });
    else if (BLANK.test(suggestion.text)) edit(suggestion.text);
    else send({ text: suggestion.text });
  }

  // A fast wizard's keys are meant for the list that their typing has asked for.
  const listed = (action) => listing.then(action);

  $("answer").addEventListener("submit", (event) => {
    event.preventDefault();
    if (editing && nextBlank()) return;
    if (!meaning && !arrowed && active < 0) return box.value.trim() && send({ text: box.value });
    listed(() => use(suggestions[active]));
  });
  box.addEventListener("input", () => {
    editing &&= Boolean(box.value);
    unchoose();
    if (!editing) refresh();
  });
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const digit = event.altKey && !event.ctrlKey && /^Digit[1-9]$/.test(event.code);
    if (step) {
      arrowed += 1;
      listed(() => (choose(active + step), (arrowed -= 1)));
    } else if (digit) listed(() => use(suggestions[event.code.at(-1) - 1]));
    else if (event.key === "Escape") clear(), refresh();
    else if (event.key !== "Tab" || event.shiftKey || meaning) return;
    else if (active >= 0) edit(suggestions[active].text);
    else if (!editing || box.selectionEnd > box.selectionStart || !nextBlank()) return;
    event.preventDefault();
  });
  box.focus();
  return { refresh };
}
