// The pages of a topic and of a fact.
import { form, splitLines } from "./dialogs.js";
import { button, capital, empty, h, icon, iconButton, inWords } from "./dom.js";
import { addButton, checkbox, effects, folded, labelled, menu, number, panel, text, toggle } from "./fields.js";
import { notes } from "./findings.js";
import { create } from "./kinds.js";
import { marksOf } from "./outline.js";
import { addValue, policy } from "./policy.js";
import { edit, set, submit } from "./saving.js";
import { address, at, draw, go, namesAt, path, titleOf, who } from "./state.js";
import { words } from "./words.js";

const LISTED = 20;
const listed = new Set();

export function factTable(topic) {
  const facts = ["topics", topic, "facts"];
  const add = button([icon("plus"), "Add a fact"], () => create("facts", { topic, open: true }), "primary");
  if (!namesAt(facts).length) return empty("No facts yet", `A fact is one thing that ${who()} can be asked, with the answer.`, add);
  const row = (name) => {
    const keys = [...facts, name];
    const fact = at(keys) ?? {};
    const answer = [fact, ...Object.values(fact.values ?? {})].find((each) => each.say?.length && each.truthful !== false);
    return h("li", { key: name }, h("a", { href: address("write", keys) }, h("strong", titleOf(keys)), h("span.muted", answer?.say[0].text), marksOf(keys)));
  };
  const rest = listed.has(topic) ? 0 : namesAt(facts).length - LISTED;
  return [h("ul.rows", namesAt(facts).slice(0, rest > 0 ? LISTED : undefined).map(row)),
    h("div.row.tight", add, rest > 0 && button(`Show ${rest} more`, () => (listed.add(topic), draw()), "quiet"))];
}

export const topicPage = (keys) => [
  panel("Facts", "An open question brings these out in this order.", factTable(keys[1])),
  panel("Open questions", null, words("How a player might ask", [...keys, "hear"], { help: "Such as “Tell me more about the pain.”" })),
  policy(keys),
  h("section.panel", { key: "called" },
    toggle(`${who()} may name this topic`, [...keys, "mention"], true, "Turn it off if the topic is only a heading for you."),
    at([...keys, "mention"]) !== false && text(`What ${who()} calls it`, [...keys, "called"], { placeholder: `the ${inWords(keys[1])}`, help: "As in “Are you still asking about my back?”" })),
];

function newValue(keys) {
  const fields = [
    { name: "name", label: "Name", required: true, placeholder: "Aspirin" },
    { name: "hear", label: "Yes-or-no questions about it", rows: 2, placeholder: "Do you take aspirin?" },
    { name: "say", label: `What ${who()} says`, rows: 2, placeholder: "I take one every morning." },
    { name: "untrue", type: "checkbox", label: "It is not true", help: "With no line it is only denied. With a line it is a lie that a secret can tell." },
  ];
  const act = ({ name, hear, say, untrue }) =>
    submit(addValue(keys, name, { ...(untrue && { truthful: false }), hear: splitLines(hear), say: splitLines(say).map((text) => ({ text })) }));
  form("Another answer", { intro: "For a fact with several parts, such as medicines, or for yes-or-no questions.", fields, submit: "Add the answer", act });
}

function valueCard(keys, hasLie) {
  const value = at(keys) ?? {};
  const truthful = value.truthful !== false;
  const name = capital(inWords(keys.at(-1)));
  const [look, label] = value.say?.length ? ["bad", "A lie"] : ["", "Only denied"];
  return h("div.value", { key: path(keys), role: "group", "aria-label": name },
    h("div.row.spread", h("div.row.tight", h("h4", name), !truthful && h("span.badge", { class: look }, label)),
      h("div.row.tight", checkbox("It is true", truthful, (on) => set([...keys, "truthful"], on ? null : false)),
        iconButton("bin", `Delete the answer “${name}”`, () => set(keys, null)))),
    words(`${who()} says`, [...keys, "say"]),
    h("details.fold", { open: Boolean(value.hear?.length || value.confess?.length) },
      h("summary", icon("right"), truthful && hasLie ? "Yes-or-no questions, and owning up" : "Yes-or-no questions"),
      h("div.stack", words("Questions to which this means yes", [...keys, "hear"]),
        truthful && (hasLie || value.confess) && words("Owning up, after the lie", [...keys, "confess"]))),
    notes(keys));
}

export function factPage(keys) {
  const fact = at(keys);
  const values = namesAt([...keys, "values"]).filter((name) => fact.values?.[name]);
  const hasLie = values.some((name) => fact.values[name].truthful === false && fact.values[name].say?.length);
  const move = async (topic) => {
    const view = await edit({ do: "move", keys, name: topic });
    if (view) go("write", view.place);
  };
  return [
    h("section.panel", { key: "ask" }, words("How a player might ask", [...keys, "hear"], { adding: "Add a way to ask" })),
    h("section.panel", { key: "answer" },
      values.length > 0 && h("h3", `What ${who()} answers`),
      (!values.length || fact.say) && words(`What ${who()} answers`, [...keys, "say"], { adding: "Add a way to answer" }),
      values.map((name) => valueCard([...keys, "values", name], hasLie)),
      fact.confess && words("Owning up, after the lie", [...keys, "confess"]),
      h("div", addButton("Another answer, or a yes-or-no question", () => newValue(keys)))),
    policy(keys),
    folded("More settings", Boolean(fact.effect),
      toggle("Can come up in answer to an open question", [...keys, "volunteer"], true),
      h("div.columns", number("Points in the debrief", [...keys, "worth"], { min: 0, step: "any", placeholder: 1 }),
        labelled("Topic", menu(namesAt(["topics"]).map((name) => [name, titleOf(["topics", name])]), keys[1], move))),
      h("h4", "When it is first told"), effects(keys)),
  ];
}
