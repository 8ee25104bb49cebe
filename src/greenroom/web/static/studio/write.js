// The page of whatever is selected in the outline.
import { toast } from "../owner.js";
import { actList, actsOf } from "./acts.js";
import { behaviourPage, characterPage, everydayPage } from "./character.js";
import { capital, empty, h, iconButton } from "./dom.js";
import { ENTRY_PAGES } from "./entries.js";
import { factPage, topicPage } from "./facts.js";
import { folded, typing } from "./fields.js";
import { notes } from "./findings.js";
import { KINDS } from "./kinds.js";
import { edit, set } from "./saving.js";
import { address, at, draw, entryOf, go, namesAt, path, state, titleOf } from "./state.js";

const WHOLE = { behaviours: ["Behaviour", behaviourPage], everyday: ["Everyday talk", everydayPage] };

async function rename(keys, now, was) {
  if (!now) return draw();
  if (!keys.length) return set(["name"], now, at(["name"]) && was);
  if (keys.length > 2) return set([...keys, "called"], now, was === titleOf(keys) ? undefined : was);
  const view = await edit({ do: "rename", keys, name: now });
  if (view && path(state.keys) === path(keys)) go(state.tab, view.place);
}

function tools(keys, kind) {
  const siblings = namesAt(keys.slice(0, -1));
  const place = siblings.indexOf(keys.at(-1));
  const move = (by) => () => edit({ do: "move", keys, value: place + by });
  const remove = () => {
    toast(`Deleted “${titleOf(keys)}”. Undo brings it back.`);
    set(keys, null);
    go("write", keys.slice(0, -2));
  };
  return h("div.tools", iconButton("up", "Move up", move(-1), { disabled: place < 1 }),
    iconButton("down", "Move down", move(1), { disabled: place === siblings.length - 1 }), iconButton("bin", `Delete this ${kind.one}`, remove));
}

export function writePane() {
  const { keys } = state;
  const own = (each) => path(entryOf(each.keys)) === path(keys);
  if (WHOLE[keys[0]] && keys.length === 1) {
    const [title, page] = WHOLE[keys[0]];
    const body = page();
    return [h("header.heading", h("h2", title)), notes([], own), body];
  }
  const kind = KINDS[keys.at(-2)];
  if (keys.length && !(kind && at(keys))) return empty("This is no longer there", "It may have been renamed or deleted. Choose something on the left.");
  // The body comes first, so that its fields claim their own findings.
  const body = !kind ? characterPage() : (keys[0] !== "topics" ? ENTRY_PAGES[keys[0]] : keys.length > 2 ? factPage : topicPage)(keys);
  const acts = kind ? actsOf(keys).filter((act) => path(entryOf(act.keys)) === path(keys)) : [];
  return [
    h("header.heading",
      h("div", h("p.eyebrow", capital(kind?.one ?? "character"),
        keys.length === 4 && [" in ", h("a", { href: address("write", keys.slice(0, 2)) }, titleOf(keys.slice(0, 2)))],
        state.expert && kind && h("code.id", keys.filter((_, index) => index % 2).join("."))),
      h("h2", typing(titleOf(keys), (now, was) => rename(keys, now, was), { "aria-label": "Name" }))),
      kind && tools(keys, kind)),
    kind && keys[0] !== "topics" && h("p.muted", kind.about),
    notes([], own),
    h("div.stack", { key: "body" }, body),
    acts.length > 0 && folded(`The ${acts.length === 1 ? "act that follows" : `${acts.length} acts that follow`} from this`, false, actList(acts)),
  ];
}
