// The acts that follow from the knowledge, each of which opens to show its words.
import { empty, h, icon, plural } from "./dom.js";
import { checkbox } from "./fields.js";
import { address, draw, entryOf, path, state, titleOf, who, within } from "./state.js";
import { words } from "./words.js";

const PAGE = 150;
const opened = new Set();
const filter = { gaps: false, shown: PAGE };

export const actsOf = (keys) => state.view.acts.filter((act) => within(act.keys, keys));

function row(act) {
  const key = `${act.player} ${act.id}`;
  const open = opened.has(key);
  const flip = () => (opened.delete(key) || opened.add(key), draw());
  const entry = entryOf(act.keys);
  const badge = act.lacks ? h("span.badge.warn", act.player ? "Needs examples" : "Needs a line")
    : h("span.muted.small", act.count ? plural(act.count, act.player ? "example" : "line") : act.builtin.length ? "Built in" : "Optional");
  return h("li", { key },
    h("button.act", { onclick: flip, "aria-expanded": open }, icon("right"), h("span.side", { class: act.player ? "hears" : "says" }, act.player ? "Player" : "Character"),
      h("span.gloss", act.gloss, state.expert && h("code.id", act.id)), badge),
    open && h("div.opened",
      act.words ? words(act.player ? "Examples" : "Lines", act.words) : h("p.muted.small", "Built in: ", act.builtin.join(" · ") || "nothing yet."),
      path(entry) !== path(state.keys) && entry.length > 1 && h("a.small", { href: address("write", entry) }, `Open “${titleOf(entry)}”`)));
}

export const actList = (acts) => h("ul.acts", acts.map(row));

export function actsPane() {
  const keys = state.keys[0] === "behaviours" ? [] : state.keys;
  const all = actsOf(keys);
  const gaps = all.filter((act) => act.lacks);
  // An act that is being filled in stays in view.
  const acts = filter.gaps ? all.filter((act) => act.lacks || opened.has(`${act.player} ${act.id}`)) : all;
  const side = (player) => {
    const some = acts.filter((act) => act.player === player);
    return some.length > 0 && h("section.panel", { key: String(player) }, h("h3", player ? "The player" : who()), actList(some.slice(0, filter.shown)),
      some.length > filter.shown && h("button.link", { onclick: () => ((filter.shown += 10 * PAGE), draw()) }, `Show more (${some.length - filter.shown} left)`));
  };
  const expert = (on) => ((state.expert = on), localStorage.setItem("greenroom-expert", on ? "yes" : "no"), draw());
  return [
    h("header.heading", h("div", h("p.eyebrow", "Acts", keys.length > 0 && [" · ", h("a", { href: address("acts", []) }, "show all")]), h("h2", titleOf(keys)))),
    h("p.muted", "An act is one thing that either side can do. They follow from what you have written. Choose something on the left to see only its acts."),
    h("div.row.spread", checkbox(`Only those without words (${gaps.length})`, filter.gaps, (on) => ((filter.gaps = on), draw())),
      checkbox("Expert view", state.expert, expert)),
    acts.length ? [side(true), side(false)] : empty("Nothing here", filter.gaps ? "Every act has its words." : "No act follows from this."),
  ];
}
