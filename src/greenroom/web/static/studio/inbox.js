// What real players said, for review from the keyboard. Nothing is learned without it.
import { toast } from "../owner.js";
import { button, empty, h, percent, plural } from "./dom.js";
import { create } from "./kinds.js";
import { pickAct } from "./picker.js";
import { saving, step, submit } from "./saving.js";
import { at, draw, fetched, playerAct, state, who } from "./state.js";

const SHOWN = 30;
const BADGES = { unknown: ["bad", "Not understood"], unsure: ["warn", "Unsure"], understood: ["", "Understood"] };

const inbox = fetched("/inbox");
const here = { place: 0, loads: 0 };

const groups = () => inbox.data?.groups ?? [];
const chosenOf = (group) => group.wordings.filter((each) => !each.skipped);
const focus = () => requestAnimationFrame(() => {
  document.getElementById("inbox")?.focus({ preventScroll: true });
  document.querySelector(".utterance.current")?.scrollIntoView({ block: "nearest" });
});

export function enterInbox() {
  here.loads += 1;
  focus();
}

function clear(group) {
  group.wordings = group.wordings.filter((each) => each.skipped).map((each) => ({ ...each, skipped: false }));
  if (!group.wordings.length) inbox.data.groups = groups().filter((each) => each !== group);
  here.place = Math.max(0, Math.min(here.place, groups().length - 1));
  draw();
}

/** Without an act, the group is only put aside. */
async function decide(group, decision, act) {
  const chosen = chosenOf(group);
  if (!chosen.length) return toast("Tick at least one wording.");
  const review = { decision, turns: chosen.flatMap(({ turns }) => turns) };
  const texts = chosen.map(({ text }) => text);
  try {
    if (decision === "fact") {
      if (await create("facts", { hear: texts, review })) clear(group);
    } else {
      clear(group);
      await submit(act ? [{ do: "teach", name: act, value: texts }] : [], review);
      toast(act ? `Learned as: ${playerAct(act).gloss}` : "Put aside. Nothing was learned.");
    }
    // A new fact may be the best suggestion for what follows, and a list on its way is out of date.
    if (!groups().length || decision === "fact" || inbox.busy) here.loads += 1;
  } catch (error) {
    toast(error.message);
    here.loads += 1;
  }
  draw();
  if (!document.querySelector("dialog")) focus();
}

const ACTIONS = {
  l: ["Another act", async (group) => {
    const act = await pickAct(group.wordings[0].text);
    return act ? decide(group, "linked", act) : focus();
  }],
  n: ["New fact", (group) => decide(group, "fact")],
  o: ["Off-topic", (group) => decide(group, "offtopic", "offtopic")],
  d: ["Dismiss", (group) => decide(group, "dismissed")],
};

const suggestionsOf = (group) => group.suggestions.filter(([id]) => playerAct(id));

function select(place) {
  here.place = Math.max(0, Math.min(place, groups().length - 1));
  draw();
  focus();
}

function onkeydown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const group = groups()[here.place];
  const by = { j: 1, arrowdown: 1, k: -1, arrowup: -1 }[key];
  const suggested = group && suggestionsOf(group)[key - 1];
  if (by) select(here.place + by);
  else if (key === "u") step(false);
  else if (suggested) decide(group, "linked", suggested[0]);
  else if (group && ACTIONS[key]) ACTIONS[key][1](group);
  else return;
  event.preventDefault();
}

const context = ({ turns }) => h("a.small", { href: `/owner/conversations/${turns[0][0]}`, target: "_blank" }, "In context");

function card(group, index) {
  const [look, label] = BADGES[group.kind];
  const count = group.wordings.reduce((sum, { turns }) => sum + turns.length, 0);
  const [first] = group.wordings;
  const taken = group.kind !== "unknown" && index !== here.place && playerAct(group.suggestions[0]?.[0]);
  const head = [h("span.said", first.text, taken && h("small", taken.gloss)), count > 1 && h("span.muted.small", `${count} times`), h("span.badge", { class: look }, label)];
  if (index !== here.place) return h("li.utterance", { key: first.text }, h("button.head", { onclick: () => select(index) }, head));
  const wording = (each) => h("li", h("label.check", h("input", { type: "checkbox", checked: !each.skipped, onchange: () => ((each.skipped = !each.skipped), draw()) }), each.text),
    context(each));
  const suggestion = ([id, chance], place) => h("button.choice", { onclick: () => decide(group, "linked", id), "aria-keyshortcuts": place + 1 },
    h("kbd", place + 1), h("span.gloss", playerAct(id).gloss, state.expert && h("code.id", id), h("small", at(playerAct(id).words)?.[0])), h("span.chance", percent(chance)));
  return h("li.utterance.current", { key: first.text, "aria-current": true }, h("div.head", head, group.wordings.length === 1 && context(first)),
    group.wordings.length > 1 && h("ul.wordings", group.wordings.map(wording)),
    h("div.choices", suggestionsOf(group).map(suggestion)),
    h("div.row.tight", Object.entries(ACTIONS).map(([key, [text, act]]) => button([h("kbd", key.toUpperCase()), text], () => act(group), "", { "aria-keyshortcuts": key }))));
}

export function inboxPane() {
  if (!saving.pending) inbox.need(`${here.loads} ${saving.reverts}`);
  const all = groups();
  const never = state.view.standing === "unpublished";
  const end = Math.max(SHOWN, here.place + SHOWN / 2);
  return h("div.stack", { id: "inbox", tabindex: -1, onkeydown },
    h("header.heading", h("div", h("p.eyebrow", "Inbox"), h("h2", all.length ? `${plural(all.length, "thing")}${inbox.data.more ? " and more" : ""} that players said` : "What players said")),
      button("Refresh", () => (enterInbox(), draw()))),
    h("p.muted", `${who()} learns only what you approve here. `, h("kbd", "↑"), " ", h("kbd", "↓"), " move, and ", h("kbd", "U"), " undoes."),
    h("p.notice.warn", inbox.error),
    h("p.unseen", { role: "status" }, all[here.place]?.wordings[0].text),
    all.length ? h("ul.utterances", all.slice(0, end).map(card))
      : !inbox.error && h("section.panel", !inbox.data ? empty("Sorting…", "Like utterances are being grouped.")
        : empty(never ? "No players yet" : "All caught up", never ? "Publish, and what your players say will arrive here." : "New wordings from players will arrive here.")),
    all.length > end && h("div", button(`Show more (${all.length - end} left)`, () => select(end))));
}
