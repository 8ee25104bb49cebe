// Questions under each reply on the player's page, answered while the talk goes on.
import { $ } from "./elements.js";
import { drafts } from "./saving.js";

const template = $("rating");
const given = JSON.parse(template.dataset.given);
const save = drafts(template.dataset.api, () => given);

document.addEventListener("greenroom:reply", ({ detail: { turn, message } }) => {
  if (turn.passing) return;
  const questions = template.content.cloneNode(true);
  for (const control of questions.querySelectorAll("[name]")) {
    control.name += `@${turn.number}`;
    if (control.type === "radio") control.checked = given[control.name] === control.value;
    else control.value = given[control.name] ?? "";
  }
  message.append(questions);
});
$("log").addEventListener("input", ({ target }) => {
  given[target.name] = target.value;
  save();
});
