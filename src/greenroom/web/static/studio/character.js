// The pages about the character as a whole: who it is, how it behaves, and its everyday talk.
import { actList } from "./acts.js";
import { condition, sentenceOf } from "./conditions.js";
import { button, capital, h, icon, inWords, plural } from "./dom.js";
import { factTable } from "./facts.js";
import { choice, folded, named, panel, text, toggle } from "./fields.js";
import { allFacts, create } from "./kinds.js";
import { talk } from "./rehearsal.js";
import { set } from "./saving.js";
import { address, at, namesAt, state, who } from "./state.js";

const STRICTNESS = [[0, "Always guess"], [0.25, "Guess readily"], [0.5, "Balanced"], [0.75, "Ask again more often"], [1, "Ask again readily"]];

function firstSteps() {
  const { acts, standing } = state.view;
  const facts = allFacts().length;
  const gaps = acts.filter((act) => act.lacks).length;
  const steps = [
    [facts > 0, facts ? `${plural(facts, "fact")} written` : `Write what ${who()} knows`, button("Add a fact", () => create("facts", { open: true }), facts ? "" : "primary")],
    [facts > 0 && !gaps, gaps ? `${plural(gaps, "act")} without words` : "Give each one questions and an answer", gaps > 0 && h("a.button.small", { href: address("acts", []) }, "Show them")],
    [talk.said.length > 0, "Try it in the rehearsal", button("Say something", () => document.getElementById("say").focus())],
    [standing !== "unpublished", "Publish, and give your class the link"],
  ];
  return standing === "unpublished" && panel("From here to a class", null,
    h("ol.steps", steps.map(([done, label, action]) => h("li", { class: done && "done" }, h("span.step", done && icon("tick")), h("span", label), action))));
}

export const characterPage = () => [
  firstSteps(),
  panel("The scene", null,
    text("What the player reads first", ["scene"], { multiline: true, class: "tall", placeholder: "Who they are, where they are, and what they are there to do." }),
    text("What the player is called", ["player"], { placeholder: "You" })),
  namesAt(["topics"]).length === 1 && allFacts().length > 0 && panel("Facts", null, factTable(namesAt(["topics"])[0])),
];

function level(name) {
  const rule = at(["compliance", name]) ?? "never";
  return [condition(capital(name), ["compliance", name], "never"),
    rule !== "never" && h("p.readback", h("span", `${who()} is ${name} `, rule === "always" ? "always." : `when ${sentenceOf(rule)}.`))];
}

export function behaviourPage() {
  const strictness = at(["strictness"]) ?? 0.5;
  const levels = [...new Set([...namesAt(["compliance"]), "adversarial", "reticent"])];
  const numbers = namesAt(["variables"]).filter((name) => state.view.menus.names[name]?.values === null);
  return [
    panel("Compliance", "How willing the character is: the first level that applies, and otherwise compliant. Secrets and lines can depend on it.", levels.map(level)),
    panel("Understanding", null,
      h("div.columns",
        choice("When unsure what was meant", ["strictness"], STRICTNESS.some(([value]) => value === strictness) ? STRICTNESS : [...STRICTNESS, [strictness, String(strictness)]], 0.5),
        choice("Name a new topic before answering", ["grounding", "repeat_back"], [["unsure", "When unsure"], ["always", "Always"], ["never", "Never"]], "unsure")),
      toggle("Point out an answer that was given before", ["grounding", "repeat_self"], true),
      toggle("Ask which of two close questions was meant", ["grounding", "clarify"], true)),
    panel("Debrief", "You always see it all. This is what players see afterwards.",
      toggle("Show players their debrief", ["debrief", "trainee"], false),
      toggle("Let them read the secrets that they missed", ["debrief", "secrets"], false),
      numbers.length > 1 && choice("Variable to plot", ["debrief", "rapport"], [["", "The first that changes"], ...named(numbers)])),
    folded("Behaviours", false, h("p.muted", "Each is a kind of exchange that the character takes part in."),
      h("div.columns", state.view.behaviours.map((name) => toggle(capital(inWords(name)), ["behaviours", name], true)))),
  ];
}

export const everydayPage = () => [true, false].map((player) =>
  panel(player ? "What players say" : `What ${who()} says`, player ? "Your examples add to the built-in ones." : "Your lines replace the built-in ones.",
    actList(state.view.acts.filter((act) => act.player === player && act.keys[0] === "everyday"))));

export const reviewNotice = () => at(["draft"]) && h("div.notice.warn.row.spread",
  h("span", `Written by ${at(["draft"])}, and not reviewed. Read every fact before you teach with it.`),
  button("I have reviewed it", () => set(["draft"], null)));
