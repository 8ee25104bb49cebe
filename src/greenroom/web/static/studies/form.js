// A page of questions. A digit answers the scale that has the focus, and moves on to the next.
import { $ } from "./elements.js";
import { screen } from "./saving.js";

const form = $("screen");
const questions = [...form.querySelectorAll(".question")];
const control = (question) => question.querySelector("input:checked") ?? question.querySelector("input, select, textarea");
const isOpen = (question) =>
  !("optional" in question.dataset) && !question.querySelector("input:checked, select, textarea")?.value.trim();

// Turn by turn, a rater must not see what comes next.
function reveal() {
  if (!$("turns")?.hasAttribute("data-stepwise")) return;
  let waiting = false;
  for (const turn of $("turns").children) {
    turn.hidden = waiting;
    waiting ||= [...turn.querySelectorAll(".question")].some(isOpen);
  }
}

function lacking() {
  const open = questions.filter(isOpen);
  for (const question of open) question.classList.toggle("missing", !question.closest("[hidden]"));
  if (!open.length) return "";
  control(open[0]).focus();
  return open.length === 1 ? "One question is still open." : `${open.length} questions are still open.`;
}

const save = screen(() => Object.fromEntries(new FormData(form)), lacking);

form.addEventListener("input", ({ target }) => {
  target.closest(".question").classList.remove("missing");
  reveal();
  save();
});
form.addEventListener("keydown", (event) => {
  const scale = event.target.closest(".scale");
  const option = [...(scale?.querySelectorAll("input") ?? [])].find((input) => input.value === event.key);
  if (!option || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  option.click();
  const next = questions[questions.indexOf(scale.closest(".question")) + 1];
  (next ? control(next) : $("send")).focus();
});
reveal();
