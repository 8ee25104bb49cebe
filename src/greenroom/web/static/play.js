// The player's page. The server holds the conversation; the page keeps only its id, and the turn
// that is on its way, so that a reload or a lost connection neither drops nor doubles a turn.
//
// A page that extends this one can set data-api, the address of a conversation that has begun;
// data-follow, if turns may come unasked; and data-onward. Each reply fires "greenroom:reply".
import { call, newKey } from "./api.js";
import { memory } from "./memory.js";
import { transcript } from "./transcript.js";
import { pushToTalk, speaker } from "./voice.js";

const $ = (id) => document.getElementById(id);
const settings = $("stage").dataset;
const embedded = window.parent !== window;
const tab = memory(settings.link, false);
const turns = transcript($("log"), () => $("name").textContent);
const voice = speaker($("recording"));
const REASONS = {
  player: "Thank you. Everything you said has been saved.",
  character: "The other person has brought it to an end.",
  owner: "Whoever shared this link has brought it to an end.",
  turns: "You have used all of your turns.",
  time: "Your time is up.",
};

let participant, saved, conversation, clock;
let queue = Promise.resolve();

const path = (rest = "") => (settings.api ?? `/api/conversations/${saved.get("id")}`) + rest;
const voiced = () => $("voice").getAttribute("aria-pressed") === "true";
const announce = (text) => ($("announcement").textContent = text);
const complain = (text) => ($("problem").textContent = text);
const scroll = () => $("log").hasChildNodes() && ($("scroller").scrollTop = $("scroller").scrollHeight);

// Jobs run one after another, so that a fast typist's turns keep their order.
function attempt(job) {
  queue = queue.then(() => (complain(""), job())).catch((error) => complain(error.message)).finally(scroll);
}

function setVoice(on) {
  $("voice").setAttribute("aria-pressed", on);
  tab.set({ voice: on });
  if (!on) voice.hush();
}

function showTurn(turn, live) {
  if (!turns.show(turn)) return;
  if (turn.text) document.dispatchEvent(new CustomEvent("greenroom:reply", { detail: { turn, message: turns.newest } }));
  $("goodbye").hidden = !turn.closed;
  if (!live || !turn.text) return;
  announce(`${conversation.name}: ${turn.text}${turn.closed ? " You can finish now, or keep talking." : ""}`);
  // A character with recordings is meant to be heard, unless the player has said otherwise.
  if (tab.get("voice") === undefined && turn.lines.some((line) => line.media)) setVoice(true);
  if (voiced()) voice.say(turn.lines);
}

function showTurnsLeft(left) {
  if (settings.limited && !conversation.ending) $("turns-left").textContent = `${left} ${left === 1 ? "turn" : "turns"} left.`;
}

function countDown(seconds) {
  const end = performance.now() + seconds * 1000;
  const tick = () => {
    const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    $("time-left").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} to go.`;
    if (left === 60) announce("One minute to go.");
    if (left === 0) {
      clearInterval(clock);
      attempt(refresh);
    }
  };
  clock = setInterval(tick, 1000);
  tick();
}

function show(state, live = false) {
  const before = conversation;
  // Of two answers that were on their way at once, the older may come last.
  if (state.revision < before?.revision) return;
  conversation = state;
  // After an edit, a conversation keeps the scene that it began with.
  for (const field of ["name", "scene"]) $(field).textContent = state[field];
  $("role").textContent = state.player === "You" ? "Before you begin" : `Your role: ${state.player}`;
  for (const turn of state.turns) showTurn(turn, live);
  showTurnsLeft(state.turns_left);
  if ($("notice").textContent !== (state.notice ?? "")) $("notice").textContent = state.notice ?? "";
  clearInterval(clock);
  if (state.seconds_left !== null && !state.ending) countDown(state.seconds_left);
  $("composer").hidden = Boolean(state.ending);
  $("finish").hidden = Boolean(state.ending) || state.may_finish === false;
  if (state.ending && !before?.ending) showEnding(state);
}

function showEnding({ id, ending, completion_url }) {
  const onward = settings.onward ?? completion_url;
  $("goodbye").hidden = true;
  $("turns-left").textContent = $("time-left").textContent = "";
  $("ending-reason").textContent = REASONS[ending];
  $("onward").hidden = !onward;
  if (onward) $("onward").href = onward;
  $("debrief")?.setAttribute("href", `/debrief/${id}`);
  $("again").hidden = Boolean(onward || settings.once || settings.closed);
  $("ending").hidden = false;
  $("ending-title").focus();
  if (embedded) window.parent.postMessage({ type: "greenroom:ended", ending }, "*");
}

async function refresh(live = true) {
  show(await call("GET", path(`?after=${turns.last}`)), live);
}

// The server keeps each request open until the conversation has changed.
async function follow() {
  let lost = false;
  while (!conversation.ending) {
    try {
      const last = turns.last;
      show(await call("GET", path(`?after=${last}&revision=${conversation.revision}`)), true);
      if (turns.last > last) scroll();
      if (lost) complain("");
      lost = false;
    } catch (error) {
      lost = true;
      complain(error.message);
      if (error.code === "not-found") return;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

async function begin() {
  if (!saved.get("key")) saved.set({ key: newKey() });
  const state = await call("POST", "/api/conversations", {
    body: { link: settings.link, participant: participant || null },
    key: saved.get("key"),
  });
  saved.set({ id: state.id });
  show(state);
}

async function say(text) {
  // Words that may have arrived, though their answer did not, go again under the same key.
  const earlier = saved.get("unanswered");
  const key = earlier?.text === text ? earlier.key : newKey();
  saved.set({ unanswered: { text, key } });
  turns.propose(text);
  scroll();
  let turn;
  try {
    if (!saved.get("id")) await begin();
    turn = await call("POST", path("/turns"), { body: { text }, key });
  } catch (error) {
    if (error.code !== "ended") {
      $("text").value ||= text;
      throw error;
    }
  } finally {
    turns.retract();
  }
  saved.set({ unanswered: null });
  if (turn?.number === turns.last + 1) {
    showTurn(turn, true);
    showTurnsLeft((conversation.turns_left -= 1));
  }
  // Another tab may have spoken, and an ending comes with more than a turn holds.
  if (!turn || turn.ended || turn.number > turns.last) await refresh();
}

async function hear(recording) {
  announce("Working out what you said.");
  if (!saved.get("id")) await begin();
  const { text } = await call("POST", path("/speech"), { body: recording });
  if (!text) throw new Error("Nothing was heard. Try again, a little closer to the microphone.");
  if (tab.get("voice") === undefined) setVoice(true);
  await say(text);
}

async function finish() {
  show(await call("POST", path("/finish"), { repeatable: true }));
}

const forget = () => saved.set({ id: null, key: null, unanswered: null });

async function open(who, handed) {
  participant = who;
  saved = memory(`${settings.link}:${who}`, Boolean(who));
  if (handed) saved.set({ id: handed, unanswered: null });
  if (settings.api) saved.set({ id: settings.api });
  if (saved.get("id")) {
    try {
      await refresh(false);
    } catch (error) {
      if (error.code !== "not-found" || settings.api) throw new Error(`${error.message} Reload this page to go on.`);
      forget();
    }
  }
  if (!conversation && settings.closed) throw new Error("This link has been closed. Ask whoever sent it for a new one.");
  if (!conversation && $("identify")) await begin();
  if ($("identify")) $("identify").hidden = true;
  $("composer").hidden = Boolean(conversation?.ending);
  // Taking the focus would scroll the page around a frame, and raise a phone's keyboard.
  if (!embedded && matchMedia("(pointer: fine)").matches) $("text").focus();
  if (settings.follow) follow();
  if (saved.get("unanswered")) await say(saved.get("unanswered").text);
}

$("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = $("text").value.trim();
  $("text").value = "";
  $("text").focus();
  if (text) attempt(() => say(text));
});
$("identify")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const who = event.target.elements.participant.value.trim();
  attempt(() => open(who).then(() => tab.set({ participant: who })));
});
$("voice").addEventListener("click", () => setVoice(!voiced()));
$("finish").addEventListener("click", () => $("confirm").showModal());
$("confirm").addEventListener("submit", (event) => event.submitter.value && attempt(finish));
$("finish-now").addEventListener("click", () => attempt(finish));
$("again").addEventListener("click", () => {
  forget();
  tab.set({ participant: undefined });
  location.reload();
});
window.addEventListener("hashchange", () => location.reload());

if (Number(settings.speech) && navigator.mediaDevices && window.MediaRecorder) {
  pushToTalk($("speak"), {
    seconds: Number(settings.speech),
    onStart: voice.hush,
    onRecording: (recording) => attempt(() => hear(recording)),
    onProblem: complain,
  });
}
if (tab.get("voice")) setVoice(true);

// The owner can hand a player their way back in, as the link with #id after it.
const handed = location.hash.match(/^#([0-9a-f]{32})$/)?.[1];
if (handed) {
  history.replaceState(null, "", location.pathname + location.search);
  tab.set({ participant: "" });
}
const known = settings.participant || tab.get("participant");
if ($("identify")) $("identify").hidden = known !== undefined;
if (!$("identify") || known !== undefined) {
  attempt(() => open(known ?? "", handed).catch((error) => {
    if ($("identify") && !conversation) $("identify").hidden = false;
    throw error;
  }));
}
