// The form for a new link.
import { call } from "./api.js";

const form = document.getElementById("share");

// Every combination of the values that were given.
function conditions() {
  const values = new Map();
  for (const input of form.querySelectorAll("[data-variable]")) {
    const given = input.type === "checkbox"
      ? (input.checked ? [input.value] : [])
      : input.value.split(/[,;\s]+/).filter(Boolean).map(Number);
    const name = input.dataset.variable;
    if (given.length) values.set(name, [...(values.get(name) ?? []), ...new Set(given)]);
  }
  return [...values].reduce(
    (sets, [name, options]) => sets.flatMap((set) => options.map((value) => ({ ...set, [name]: value }))),
    [{}],
  );
}

// One attempt means graded work, where an early finisher must not get the answers to pass on.
form.elements.once.addEventListener("change", ({ target }) => {
  const { debrief } = form.elements;
  if (target.checked && debrief?.value === "at-end") debrief.value = "held";
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { label, turns, minutes, completion, ask, once, keep, debrief } = form.elements;
  const body = {
    character: form.dataset.character,
    label: label.value,
    conditions: conditions(),
    max_turns: turns.valueAsNumber || null,
    max_seconds: minutes.valueAsNumber * 60 || null,
    completion_url: completion.value || null,
    ask_participant: ask.checked,
    one_attempt: once.checked,
    keep_version: keep.checked,
    debrief: debrief?.value,
  };
  try {
    const link = await call("POST", "/owner/api/links", { body });
    location.assign(`/owner#link-${link.id}`);
  } catch (error) {
    document.getElementById("problem").textContent = error.message;
  }
});
