// The pages of offers, proposals, questions, initiatives, variables and the rest.
import { condition, sentenceOf } from "./conditions.js";
import { form, splitLines } from "./dialogs.js";
import { capital, h, iconButton, inWords } from "./dom.js";
import { addButton, choice, effects, labelled, menu, named, number, panel, toggle, typing } from "./fields.js";
import { factOptions } from "./kinds.js";
import { set, submit } from "./saving.js";
import { at, namesAt, path, who } from "./state.js";
import { words } from "./words.js";

const part = (...body) => h("section.panel", body);
const heard = (keys, title = "What a player might say") => words(title, [...keys, "hear"]);
const said = (keys, title = `What ${who()} says`) => words(title, [...keys, "say"]);
const effect = (keys, help) => panel("Effect", help, effects(keys));
const readBack = (text) => h("p.readback", { role: "status" }, h("span", text === "always" || text === "never" ? `${capital(text)}.` : `When ${sentenceOf(text)}.`));

const exchange = (help) => (keys) => [part(heard(keys)), part(said(keys)), effect(keys, help)];

const inducement = (keys) => [
  part(heard(keys)), part(said(keys)),
  part(words(`How ${who()} angles for it`, [...keys, "elicit"], { help: "Used when a secret's “Otherwise” names it." })),
  effect(keys, "It applies the first time."),
];

const proposal = (keys) => [
  part(heard(keys, "How a player might ask for it")),
  part(said(keys, `How ${who()} proposes it`), condition("Is willing to", [...keys, "when"], "always"), readBack(at([...keys, "when"]) ?? "always"),
    words("If not willing", [...keys, "declined"])),
  part(words("How a player might accept it", [...keys, "accept"], { help: "A plain yes always works." }),
    words("When accepted", [...keys, "accepted"]), words("When rejected", [...keys, "rejected"])),
  effect(keys, "It applies when the player accepts."),
];

function question(keys) {
  const answers = [...keys, "answers"];
  const fields = [{ name: "name", label: "Name", required: true, placeholder: "yes", help: "Answers named yes and no need no examples." }];
  const add = () => form("New answer", { fields, submit: "Add the answer", act: ({ name }) => submit([{ do: "create", keys: answers, name }]) });
  const card = (name) => {
    const here = [...answers, name];
    return h("div.value", { key: path(here), role: "group", "aria-label": name },
      h("div.row.spread", h("h4", capital(inWords(name))), iconButton("bin", `Delete the answer “${inWords(name)}”`, () => set(here, null))),
      heard(here), said(here), effects(here));
  };
  return [part(said(keys, `How ${who()} asks`)),
    panel("The player's answers", "The first one given is remembered.", namesAt(answers).map(card), h("div", addButton("Add an answer", add)))];
}

function initiative(keys) {
  const pick = (label, key, options) => choice(label, [...keys, key], [["", "None"], ...options]);
  return [
    part(condition("Happens", [...keys, "when"], "never", { required: true }), readBack(at([...keys, "when"]))),
    part(said(keys, "A remark, spoken first"),
      h("div.columns", pick("Volunteers a fact", "volunteer", factOptions()), pick("Raises a goal", "goal", named(namesAt(["goals"]))),
        pick("Makes a proposal", "propose", named(namesAt(["proposals"]))), pick("Asks a question", "ask", named(namesAt(["questions"])))),
      toggle("Ends the conversation", [...keys, "end"], false)),
    effect(keys),
  ];
}

function variable(keys) {
  const { start, choices } = at(keys);
  const starts = { number: { start: 0, min: -3, max: 3 }, flag: { start: false }, choice: { choices: ["calm", "anxious"] } };
  const kind = choices?.length ? "choice" : typeof start === "boolean" ? "flag" : "number";
  const kinds = [["number", "A number, such as trust"], ["choice", "One of several, such as a mood"], ["flag", "True or false"]];
  const list = (text) => {
    const names = splitLines(text.replaceAll(",", "\n"));
    set(keys, names.length ? { ...(names.includes(start) && { start }), choices: names } : at(keys));
  };
  return part(labelled("Kind", menu(kinds, kind, (chosen) => set(keys, starts[chosen]))), h("div.stack", { key: kind }, {
    number: () => h("div.columns", number("Starts at", [...keys, "start"], { placeholder: 0 }), number("Lowest", [...keys, "min"]), number("Highest", [...keys, "max"])),
    flag: () => choice("Starts as", [...keys, "start"], [[false, "False"], [true, "True"]], null),
    choice: () => [labelled("Choices", typing(choices.join(", "), list), "With commas between them."), choice("Starts as", [...keys, "start"], named(choices), choices[0])],
  }[kind]()), h("p.muted.small", "Effects change it, conditions read it, and a link can start it differently for each group."));
}

export const ENTRY_PAGES = {
  offers: inducement,
  threats: inducement,
  compliments: exchange("It applies the first time."),
  insults: exchange("It applies every time."),
  claims: exchange("It applies the first time."),
  goals: (keys) => part(said(keys)),
  remarks: (keys) => part(said(keys)),
  proposals: proposal,
  questions: question,
  initiative,
  variables: variable,
};
