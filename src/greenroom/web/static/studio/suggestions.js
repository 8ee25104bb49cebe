// More ways to ask and to say, from the built-in grammar or the owner's model. Each waits for review.
import { toast } from "../owner.js";
import { form } from "./dialogs.js";
import { button, h, icon } from "./dom.js";
import { at, draw, fetched, path, post, postSlowly, setup, who } from "./state.js";

const drafts = fetched("/drafts");
const generated = new Map();
const asking = new Set();

const isSecret = ({ keys }) => keys[0] === "topics" && Boolean(at([...keys.slice(0, 2), "secret"]) ?? at([...keys.slice(0, 4), "secret"]));

async function generate(act) {
  try {
    const { texts } = await post("/questions", { act: act.id });
    generated.set(act.id, texts);
    if (!texts.length) toast("There is nothing more to suggest for this one.");
  } catch (error) {
    toast(error.message);
  }
  draw();
}

async function askModel(act) {
  const { model, host } = setup.endpoint;
  const secrets = isSecret(act);
  const intro = `This belongs to one of ${who()}'s secrets. Its words will be sent to ${model} at ${host}.`;
  if (secrets && !(await form("Send a secret to the model?", { intro, submit: "Send it", act: () => true }))) return;
  asking.add(act.id);
  draw();
  try {
    const before = drafts.data?.drafts.length;
    drafts.data = await postSlowly("/drafts", { act: act.id, player: act.player, secrets });
    if (drafts.data.drafts.length === before) toast(`${model} came up with nothing new.`);
  } catch (error) {
    toast(error.message);
  }
  asking.delete(act.id);
  draw();
}

function tray(title, texts, add, forget) {
  const accept = async (chosen) => (await add(chosen)) && forget(chosen);
  return texts.length > 0 && h("div.tray", { role: "group", "aria-label": title },
    h("div.row.spread", h("p.small", icon("spark"), title), texts.length > 1 && h("button.link", { onclick: () => accept(texts) }, "Add all")),
    texts.map((text) => h("div.suggestion", { key: text }, h("span", text),
      button("Add", () => accept([text]), "", { "aria-label": `Add “${text}”` }),
      button("Discard", () => forget([text]), "quiet", { "aria-label": `Discard “${text}”` }))));
}

export function suggestions(act, items, add) {
  const waiting = (drafts.need(true)?.drafts ?? []).filter((draft) => path(draft.keys) === path(act.words));
  const release = async (texts) => {
    for (const draft of waiting.filter(({ text }) => texts.includes(text))) {
      drafts.data = await post("/drafts/release", draft).catch((error) => (toast(error.message), drafts.data));
    }
    draw();
  };
  const proposed = (act.player && generated.get(act.id)) || [];
  const drop = (texts) => (generated.set(act.id, proposed.filter((text) => !texts.includes(text))), draw());
  const ofFact = act.player && /^(whq|ynq):.*\./.test(act.id);
  const canAsk = setup.endpoint && (act.player || items.length > 0);
  const busy = asking.has(act.id);
  return h("div.suggestions",
    tray("Generated from the fact's name and answer", proposed, add, drop),
    tray(`Written by ${waiting[0]?.model}, not reviewed`, waiting.map(({ text }) => text), add, release),
    (ofFact || canAsk) && h("div.row.tight",
      ofFact && !proposed.length && button([icon("spark"), "Suggest questions"], () => generate(act), "quiet add"),
      canAsk && button([icon("spark"), busy ? "Asking the model…" : `More ways to ${act.player ? "ask" : "say it"}`], () => busy || askModel(act), "quiet add")));
}
