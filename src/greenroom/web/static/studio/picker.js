// Choose one of the player's acts, from the keyboard.
import { modal } from "./dialogs.js";
import { h } from "./dom.js";
import { matches } from "./outline.js";
import { at, state } from "./state.js";

const MOST = 50;

export function pickAct(said) {
  const acts = state.view.acts.filter((act) => act.player && act.words && act.id !== "unknown");
  let [query, place] = ["", 0];
  return modal("What did the player mean?", (close, redraw) => {
    const named = acts.filter((act) => matches(`${act.gloss} ${act.id}`, query));
    const found = [...new Set([...named, ...acts.filter((act) => at(act.words)?.some((text) => matches(text, query)))])].slice(0, MOST);
    const onkeydown = (event) => {
      const by = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
      if (by === undefined || !found.length) return;
      event.preventDefault();
      if (!by) return close(found[place].id);
      place = (place + by + found.length) % found.length;
      redraw();
      document.getElementById(`pick-${place}`).scrollIntoView({ block: "nearest" });
    };
    const oninput = ({ target }) => (([query, place] = [target.value.trim(), 0]), redraw());
    return h("div.stack", h("p.muted", `“${said}”`),
      h("input", { role: "combobox", "aria-label": "Find an act", placeholder: "Type to find it", "aria-expanded": true, "aria-controls": "picks", "aria-activedescendant": found.length ? `pick-${place}` : null, oninput, onkeydown }),
      h("ul.picks", { id: "picks", role: "listbox", "aria-label": "Acts", tabindex: 0 }, found.map((act, index) =>
        h("li", { id: `pick-${index}`, role: "option", "aria-selected": index === place, onclick: () => close(act.id) },
          act.gloss, state.expert && h("code.id", act.id), h("small", at(act.words)?.[0] ?? act.builtin[0])))),
      h("div", h("button.button.quiet", { onclick: () => close() }, "Cancel")));
  });
}
