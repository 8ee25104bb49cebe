// The kinds of entry that a character has, in an author's words, and the dialog that adds one.
import { form, splitLines } from "./dialogs.js";
import { submit } from "./saving.js";
import { go, namesAt, state, titleOf, who } from "./state.js";

const PLAYER = "What the player can do";
const CHARACTER = "What the character can do";

export const KINDS = {
  facts: { one: "fact", like: "Allergies", hear: "Do you have any allergies?", say: "Only penicillin. It brings me out in a rash.", about: "Something that the character knows and can be asked about." },
  topics: { one: "topic", like: "Home life", about: "A group of facts. An open question about it brings them out one at a time." },
  offers: { group: PLAYER, one: "offer", like: "Confidentiality", hear: "This stays between us.", say: "Thank you. That helps.", about: "Something that the player can promise." },
  compliments: { group: PLAYER, one: "compliment", like: "Empathy", hear: "That must be hard for you.", say: "It has been, yes.", about: "Kind words or empathy from the player." },
  threats: { group: PLAYER, one: "threat", like: "Tell the family", hear: "I will have to tell your family.", say: "Please don't.", about: "Pressure that the player can apply." },
  insults: { group: PLAYER, one: "insult", like: "Blame", hear: "This is your own fault.", say: "I didn't come here to be told off.", about: "Unkind words from the player. They count every time." },
  claims: { group: PLAYER, one: "claim", like: "Test results", hear: "Your blood test was normal.", say: "Oh, that's a relief.", about: "Something that the player can tell the character." },
  goals: { group: CHARACTER, one: "goal", like: "Go home", say: "I just want to get home.", about: "Something that the character wants. “What do you want?” brings it out." },
  proposals: { group: CHARACTER, one: "proposal", like: "Cut down", hear: "What could you change?", say: "I could try cutting down.", about: "The character's own offer, which the player accepts or rejects." },
  questions: { group: CHARACTER, one: "question", like: "Is it serious", say: "Is it something serious?", about: "A question for the player. An initiative decides when it is asked." },
  initiative: { group: CHARACTER, one: "initiative", like: "Out of time", say: "I really must be going.", start: { when: "turns >= 10" }, about: "Something that the character does unasked, once." },
  remarks: { group: CHARACTER, one: "remark", like: "Aside", say: "Where was I?", rare: true, about: "Lines for a state chart of your own to speak." },
  variables: { group: "What changes as they talk", one: "variable", like: "Trust", start: { start: 0, min: -3, max: 3 }, about: "Something that the character keeps track of, such as trust." },
};

export const factKeys = (id) => ["topics", id.split(".")[0], "facts", id.split(".")[1]];
export const allFacts = () => namesAt(["topics"]).flatMap((topic) => namesAt(["topics", topic, "facts"]).map((fact) => `${topic}.${fact}`));
export const factOptions = (ids = allFacts()) =>
  ids.map((id) => [id, titleOf(factKeys(id)) + (namesAt(["topics"]).length > 1 ? ` (${titleOf(["topics", id.split(".")[0]])})` : "")]);

const isPlain = (name) => /^[A-Za-z][a-z0-9 ]{0,38}$/.test(name);

/** Ask for a new entry, and resolve to its keys. `open` shows it, and offers to add several. */
export function create(section, { topic, hear = [], review, open = false } = {}) {
  const kind = KINDS[section];
  const topics = namesAt(["topics"]);
  const isFact = section === "facts";
  topic ??= state.keys[0] === "topics" ? state.keys[1] : topics[0];
  const fields = [
    { name: "name", label: "Name", required: true, maxlength: 200, placeholder: kind.like },
    kind.hear && { name: "hear", label: isFact ? "How a player might ask" : "What a player might say", rows: 3, value: hear.join("\n"), placeholder: kind.hear, help: "One on each line. Three to five different wordings make a good start." },
    kind.say && { name: "say", label: `What ${who()} says`, rows: 2, placeholder: kind.say, help: "One on each line, if you want variety." },
    isFact && topics.length > 1 && { name: "topic", label: "Topic", value: topic, options: topics.map((name) => [name, titleOf(["topics", name])]) },
  ].filter(Boolean);
  const act = async (values) => {
    const name = values.name.trim();
    const called = (isFact && !isPlain(name)) || section === "topics" ? { called: isPlain(name) ? name.toLowerCase() : name } : {};
    const value = { ...called, ...kind.start, hear: splitLines(values.hear), say: splitLines(values.say).map((text) => ({ text })) };
    const first = isFact && !topics.length && !namesAt(["topics"]).length ? [{ keys: ["topics", "general"], value: { mention: false } }] : [];
    const keys = isFact ? ["topics", values.topic ?? topic ?? "general", "facts"] : [section];
    const { place } = await submit([...first, { do: "create", keys, name, value }], review);
    if (open) go("write", place);
    return place;
  };
  return form(`New ${kind.one}`, { intro: kind.about, fields, submit: `Add ${kind.one}`, again: open && isFact && "Add, and write another", act });
}
