// When a secret is told, lied about or held back.
import { route } from "./check.js";
import { condition, sentenceOf } from "./conditions.js";
import { form, splitLines } from "./dialogs.js";
import { h, icon, inWords } from "./dom.js";
import { addButton, checkbox, choice, effects, menu, named } from "./fields.js";
import { checkup, notes } from "./findings.js";
import { allFacts, factOptions } from "./kinds.js";
import { change, set, submit } from "./saving.js";
import { at, namesAt, who } from "./state.js";
import { words } from "./words.js";

const USUAL_KEYS = [["has:offered", "After a promise"], ["has:complimented", "After empathy"], ["has:told", "After another fact"]];

const lieOf = (fact) => Object.values(fact.values ?? {}).find((value) => value.truthful === false && value.say?.length);

/** A fact with a plain answer has no room for a second, so that answer becomes its first value. */
export function addValue(keys, name, value) {
  const say = at([...keys, "say"]);
  const first = namesAt([...keys, "values"]).length ? [] : [change([...keys, "values"], { truth: { say: say ?? [] } }), change([...keys, "say"], null)];
  return [...first, { do: "create", keys: [...keys, "values"], name, value }];
}

function addLie(keys) {
  const when = [...keys, "secret", "lie_when"];
  const act = ({ say }) => submit([
    ...addValue(keys, "lie", { truthful: false, say: splitLines(say).map((text) => ({ text })) }),
    ...((at(when) ?? "never") === "never" ? [change(when, "always")] : []),
  ]);
  const fields = [{ name: "say", label: `What ${who()} says instead`, rows: 2, required: true, placeholder: "Oh, just the odd glass at weekends." }];
  form("Add a lie", { intro: "It is told until the truth may come out. You can then choose when.", fields, submit: "Add the lie", act });
}

function readBack(secret, canLie) {
  const { tell_when: tell, lie_when: lie = "never", otherwise, confront } = secret;
  const when = (text) => ["when ", h("strong", sentenceOf(text))];
  const holding = otherwise ? ["angles for ", h("strong", `“${inWords(otherwise.elicit)}”`)] : h("strong", "refuses to answer");
  const lying = canLie && lie !== "never";
  const truth = tell === "never" ? [h("strong", "never"), " tells the truth"] : tell === "always" ? [h("strong", "always"), " tells the truth"] : ["tells the truth ", when(tell)];
  const rest = !lying ? holding : lie === "always" ? h("strong", "lies") : ["lies ", when(lie), ", and otherwise ", holding];
  return h("p.readback", { role: "status" }, icon("lock"),
    h("span", `${who()} `, truth, confront && [tell === "never" ? " unless" : ", or when", " caught in the lie"], ".",
      tell !== "always" && [tell === "never" ? " Instead, " : " Until then, ", `${who()} `, rest, "."]));
}

function otherwise(keys) {
  const elicit = at([...keys, "elicit"]) ?? "";
  const options = (section, kind) => named(namesAt([section])).map(([name, label]) => [name, `angles for the ${kind} “${label}”`]);
  const section = ["offers", "threats"].find((each) => at([each, elicit]));
  return h("div.condition", { role: "group", "aria-label": "Otherwise" }, h("h4", "Otherwise"),
    h("div.clause", menu([["", "refuses to answer"], ...options("offers", "offer"), ...options("threats", "threat")], elicit,
      (name) => set(keys, name ? { elicit: name } : null), { "aria-label": "Otherwise" })),
    notes(keys),
    section && words("How it is asked for", [section, elicit, "elicit"], { help: "Such as “Will this stay between us?” A yes then counts." }));
}

function confrontation(keys, id) {
  const others = allFacts().filter((each) => each !== id);
  return others.length > 0 && h("div.stack",
    checkbox("The player can expose the lie with another fact", Boolean(at(keys)), (on) => set(keys, on ? { evidence: others[0] } : null)),
    at(keys) && [choice("The fact that they must have learned", [...keys, "evidence"], factOptions(others), null),
      words("How they challenge it", [...keys, "hear"]), words("What is said when caught", [...keys, "say"]), effects(keys)]);
}

export function policy(owner) {
  const keys = [...owner, "secret"];
  const [entry, secret] = [at(owner), at(keys)];
  const isFact = owner.length === 4;
  const id = `${owner[1]}.${owner[3]}`;
  const canLie = (isFact ? [entry] : Object.values(entry.facts ?? {})).some(lieOf);
  const inherited = isFact && at([...owner.slice(0, 2), "secret"]);
  const help = inherited ? "Its topic is secret too. Both conditions must hold." : "The player has to earn it.";
  const proof = isFact && (secret || inherited) && checkup.data?.secrets.find(({ fact }) => fact === id);
  return h("section.panel", { key: "secret", "aria-label": "Secret", class: secret && "secret" },
    checkbox(`Keep this ${isFact ? "fact" : "whole topic"} secret`, Boolean(secret), (on) => set(keys, on ? { tell_when: "never" } : null), help),
    secret && [
      readBack(secret, canLie),
      condition("Tells the truth", [...keys, "tell_when"], "never", { required: true, shortcuts: USUAL_KEYS.slice(0, allFacts().length > 1 ? 3 : 2) }),
      canLie ? condition("Lies", [...keys, "lie_when"], "never")
        : isFact && h("div.condition", h("h4", "Lies"), h("div.clause", addButton("Add a lie", () => addLie(owner)))),
      otherwise([...keys, "otherwise"]),
      isFact && (canLie || secret.confront) && confrontation([...keys, "confront"], id),
      notes(keys)],
    proof?.reachable && h("div.condition", h("h4", "The shortest way to it"), route(proof)));
}
