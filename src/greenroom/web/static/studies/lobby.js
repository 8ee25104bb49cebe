// The talks that are waiting for a wizard, or have one.
import { call } from "../api.js";
import { memory } from "../memory.js";
import { $, complain, element, pause } from "./elements.js";

const { key } = $("lobby").dataset;
const api = `/api/wizards/${key}/talks`;
const saved = memory("wizard", true);
const title = document.title;

async function enter(talk) {
  const wizard = $("wizard").value.trim();
  if (!wizard) return complain("Write your name first."), $("wizard").focus();
  saved.set({ wizard });
  try {
    if (!talk.wizard) await call("POST", `${api}/${talk.id}/take`, { body: { wizard }, repeatable: true });
    location.assign(`/wizard/${key}/${talk.id}`);
  } catch (error) {
    complain(error.message);
  }
}

function row(talk) {
  const since = talk.minutes ? `for ${talk.minutes} min` : "just now";
  const state = talk.wizard ? `With ${talk.wizard}` : `Waiting ${since}`;
  const button = element("button", { className: talk.wizard ? "button" : "button primary" }, talk.wizard ? "Rejoin" : "Answer");
  button.addEventListener("click", () => enter(talk));
  const about = element("p", { className: "muted small" }, talk.present ? state : `${state}. The participant is away.`);
  return element("li", { className: "row spread" }, element("div", {}, element("h3", {}, talk.name), about), button);
}

$("wizard").value = saved.get("wizard") ?? "";
for (let shown; ; await pause(1000)) {
  try {
    const { talks } = await call("GET", api);
    // Redrawing an unchanged list would take the focus from its buttons.
    if (shown === (shown = JSON.stringify(talks))) continue;
    const waiting = talks.filter((talk) => !talk.wizard && talk.present).length;
    $("summary").textContent = waiting ? `${waiting} waiting.` : "Nobody is waiting. This list keeps itself up to date.";
    document.title = waiting ? `(${waiting}) ${title}` : title;
    $("talks").replaceChildren(...talks.map(row));
  } catch (error) {
    $("summary").textContent = error.message;
    shown = null;
  }
}
