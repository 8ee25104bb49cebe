// A talk with the draft. It is played again from the start after every edit.
import { toast } from "../owner.js";
import { form } from "./dialogs.js";
import { button, capital, h, icon, iconButton, inWords, percent, plural } from "./dom.js";
import { menu } from "./fields.js";
import { allFacts, create } from "./kinds.js";
import { pickAct } from "./picker.js";
import { edit, saving } from "./saving.js";
import { address, at, characterAct, draw, entryOf, namesAt, playerAct, postSlowly, remembered, state, who } from "./state.js";

const MAX_TURNS = 200;
const PAUSE = 2500;

export const talk = remembered("talk", { said: [], variables: {} });
export const tests = { saved: 0 };
const played = { stamp: null, busy: false, data: null, error: null, open: null };

function follow() {
  for (const name of Object.keys(talk.variables)) if (!at(["variables", name])) delete talk.variables[name];
  const stamp = JSON.stringify([state.view.revision, talk]);
  if (played.busy || saving.pending || stamp === played.stamp) return;
  Object.assign(played, { busy: true, stamp });
  clearTimeout(played.timer);
  postSlowly("/rehearsal", { ...talk, exact: false })
    .then((data) => {
      if (!data.exact) played.timer = setTimeout(() => settle(stamp), PAUSE);
      if (data.turns.length > (played.data?.turns.length ?? 0)) showEnd();
      Object.assign(played, { data, error: null });
    }, (error) => (played.error = error.message))
    .finally(() => ((played.busy = false), draw()));
}

// A large character first answers from a quick fit. In a pause, the one that players get follows.
async function settle(stamp) {
  const data = saving.pending ? null : await postSlowly("/rehearsal", talk).catch(() => null);
  if (data && stamp === played.stamp) played.data = data;
  draw();
}

const showEnd = () => requestAnimationFrame(() => document.getElementById("talk")?.scrollTo({ top: 1e9 }));

export function rehearse(said, variables = talk.variables) {
  Object.assign(talk, { said: said.slice(0, MAX_TURNS), variables: { ...variables } });
  played.open = null;
  showEnd();
  draw();
}

async function teach(act, said) {
  if (act && (await edit({ do: "teach", name: act, value: [said] }))) toast(`Learned as: ${playerAct(act)?.gloss}`);
}

const glossOf = (id) => (id === "unknown" ? "Not understood" : playerAct(id)?.gloss ?? id);
const idOf = (id) => state.expert && h("code.id", id);
const linked = (act, id) => (act ? h("a", { href: address("write", entryOf(act.keys)) }, act.gloss) : id);

function details(turn, index) {
  const guess = ([id, chance]) => {
    const taken = turn.heard.includes(id);
    const settled = taken && !turn.unsure;
    return playerAct(id)?.words && h("li", h("span.chance", percent(chance)), h("span.gloss", linked(playerAct(id), id), idOf(id)),
      settled ? h("span.taken", { role: "img", "aria-label": "Heard as this" }, icon("tick"))
        : button(taken ? "Right" : "This one", () => teach(id, turn.said), "", { "aria-label": `It meant: ${glossOf(id)}` }));
  };
  const reason = ({ id, reason, exactly }, place) => h("li", linked(characterAct(id), id), idOf(id),
    reason !== turn.acts[place + 1]?.reason && h("p.muted", state.expert ? exactly : reason));
  return h("div.why", h("h3", "What was meant"), h("ul.guesses", turn.ranked.slice(0, 3).map(guess)),
    h("div.row.tight", h("button.link", { onclick: async () => teach(await pickAct(turn.said), turn.said) }, "Something else"),
      h("button.link", { onclick: () => create("facts", { hear: [turn.said] }) }, "A new fact"),
      h("button.link", { onclick: () => teach("offtopic", turn.said) }, "Off-topic")),
    h("h3", "Why this reply"), h("ul.reasons", turn.acts.map(reason)),
    h("div", button([icon("undo"), "Rewind to before this"], () => rewind(index), "quiet add")));
}

function rewind(index) {
  const input = document.getElementById("say");
  input.value = talk.said[index];
  input.select();
  rehearse(talk.said.slice(0, index));
}

function exchange(said, index) {
  const turn = played.data?.turns[index]?.said === said && played.data.turns[index];
  if (!turn) return h("li.exchange", h("div.message.player.pending", h("p.bubble", said)));
  const lost = turn.heard.includes("unknown");
  const open = played.open === null ? index === talk.said.length - 1 && (lost || turn.unsure) : played.open === index;
  const flip = () => ((played.open = open ? -1 : index), draw());
  return h("li.exchange", h("div.message.player", h("p.bubble", said)),
    h("button.heard", { class: lost ? "lost" : turn.unsure && "unsure", onclick: flip, "aria-expanded": open },
      h("span", turn.heard.map(glossOf).join(" + ")), !lost && h("strong", percent(turn.confidence)), icon("right")),
    h("div.message", h("p.bubble", h("span.unseen", `${who()}: `), turn.reply)),
    open && details(turn, index));
}

function start(name) {
  const { values } = state.view.menus.names?.[name] ?? {};
  const choose = (value) => rehearse(talk.said, Object.fromEntries(Object.entries({ ...talk.variables, [name]: value }).filter(([, each]) => each !== "")));
  const props = { "aria-label": `Start ${inWords(name)} at` };
  const onchange = ({ target }) => target.reportValidity() && choose((target.saved = target.value) && target.valueAsNumber);
  return values ? menu([["", "as written"], ...values.map((value) => [value, `start ${inWords(value)}`])], talk.variables[name] ?? "", choose, props)
    : h("input", { type: "number", placeholder: "start at", value: talk.variables[name] ?? "", onchange, ...props });
}

function memory({ variables, topic, happened, told, charts }) {
  const names = namesAt(["variables"]).filter((name) => name in variables);
  const brief = [`${told} of ${plural(allFacts().length, "fact")} told`, ...names.map((name) => `${inWords(name)} ${variables[name]}`)].join(" · ");
  return h("details.memory.fold", h("summary", icon("right"), h("strong", "State"), h("span.muted", brief)),
    h("div.stack.tight", { tabindex: 0, role: "group", "aria-label": "State" },
      names.map((name) => h("div.variable", h("span", capital(inWords(name))), h("strong", inWords(variables[name])), start(name))),
      topic && h("p", "Talking about ", h("strong", topic)),
      happened.length > 0 && [h("h3", "Remembered"), h("ul", happened.map((text) => h("li", `${capital(text)}.`)))],
      h("h3", "Each behaviour's chart"),
      h("dl.charts", charts.map(({ name, state: active, moved }) => h("div", { class: moved && "moved" }, h("dt", capital(inWords(name))), h("dd", active))))));
}

function saveTest() {
  const act = async ({ name }) => {
    const { file } = await postSlowly("/tests", { ...talk, name });
    tests.saved += 1;
    toast(`Saved in ${file}. It runs under Check.`);
    draw();
  };
  form("Save this talk as a test", { intro: "It is played again under Check, and fails if a later edit changes how it goes.", submit: "Save the test", act,
    fields: [{ name: "name", label: "Name", required: true, maxlength: 200, placeholder: "Tells the truth once reassured" }] });
}

export function rehearsal() {
  follow();
  const onsubmit = (event) => {
    event.preventDefault();
    const input = event.target.elements.say;
    if (talk.said.length === MAX_TURNS) return toast("This rehearsal is full. Start again to go on.");
    if (input.value.trim()) rehearse([...talk.said, input.value.trim()]);
    input.value = "";
  };
  const openers = state.view.acts.filter((act) => act.player && act.keys[0] === "topics" && act.count && act.words).slice(0, 3).map((act) => at(act.words)?.[0]).filter(Boolean);
  return [
    h("header", h("h2", "Rehearsal"), h("span.live", { class: played.busy && "busy" }, played.busy ? "Updating" : "Live"),
      button("Save as test", saveTest, "quiet", { disabled: !talk.said.length }), iconButton("again", "Start again", () => rehearse([]), { disabled: !talk.said.length })),
    h("div.talk", { id: "talk", tabindex: 0, role: "log", "aria-label": "The talk" },
      h("ol", talk.said.map(exchange)),
      !talk.said.length && h("div.nothing", icon("talk"), h("h3", `Talk to ${who()}`), h("p.muted", "Ask as a player would. Every edit shows here at once."),
        ["Hello.", ...new Set(openers)].map((text) => h("button.opener", { onclick: () => rehearse([text]) }, text)))),
    h("p.notice.warn", { role: "status" }, played.error ?? (!state.view.loads && played.data && "The draft has an error, so this is the last version that worked.")),
    played.data && memory(played.data),
    h("form.composer", { key: "composer", onsubmit },
      h("input", { id: "say", name: "say", maxlength: 2000, autocomplete: "off", placeholder: "Say something…", "aria-label": `Say something to ${who()}` }),
      h("button.button.primary", { "aria-label": "Send" }, icon("up"))),
  ];
}
