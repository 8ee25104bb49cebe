// The wizard's console: the talk as it goes on, beside the means of answering it.
import { call } from "../api.js";
import { composer } from "./composer.js";
import { $, complain, element, pause } from "./elements.js";

const { api, meaning } = $("console").dataset;
const answers = composer(api, Boolean(meaning));
let last = 0;
let state = { revision: 0 };
let waitingSince = null;

function show({ number, said, reply, holding }) {
  last = number;
  const kind = said !== null ? "player" : holding ? "holding" : "";
  const speaker = { player: "Participant", holding: "Sent while you were choosing" }[kind] ?? "You";
  const words = element("p", { className: "bubble", dir: "auto" }, said ?? reply ?? holding);
  $("log").append(element("div", { className: `message ${kind}` }, element("span", { className: "speaker muted" }, speaker), words));
  $("scroller").scrollTop = $("scroller").scrollHeight;
}

function showState() {
  const waited = waitingSince === null ? "The participant's turn." : `Your turn: ${Math.floor((performance.now() - waitingSince) / 1000)} s.`;
  const left = state.turns_left === 0 ? " Your next reply is the last." : "";
  $("state").textContent = state.ending ? "The conversation has ended." : waited + left;
}

$("end").addEventListener("click", () => {
  if (confirm("End the conversation for the participant too?")) {
    call("POST", `${api}/end`, { repeatable: true }).catch((error) => complain(error.message));
  }
});
setInterval(showState, 500);

for (let lost = false; !state.ending; ) {
  try {
    const first = !state.revision;
    state = await call("GET", `${api}?after=${last}&revision=${state.revision}`);
    state.turns.forEach(show);
    waitingSince = state.waited === null ? null : performance.now() - 1000 * state.waited;
    showState();
    if (first || state.turns.some((turn) => !turn.holding)) answers.refresh();
    if (lost) complain("");
    lost = false;
  } catch (error) {
    lost = true;
    complain(error.message);
    if (error.code === "not-found") break;
    await pause(1000);
  }
}
$("end").hidden = $("answer").hidden = Boolean(state.ending);
