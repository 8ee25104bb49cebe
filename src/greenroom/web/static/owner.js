// What the owner's pages share: local times, buttons with data-copy, and buttons with
// data-request="METHOD /path" (and perhaps data-body, data-confirm and data-then).
import { call } from "./api.js";

let fading;

export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => (element.textContent = ""), 5000);
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    // Browsers give the clipboard only to pages under HTTPS or on this computer.
    prompt("Copy this:", text);
  }
}

async function request({ request, body, confirm: question, then }) {
  if (question && !confirm(question)) return;
  const [method, path] = request.split(" ");
  try {
    await call(method, path, { body: body && JSON.parse(body) });
    then ? location.assign(then) : location.reload();
  } catch (error) {
    toast(error.message);
  }
}

document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-copy], [data-request]")?.dataset;
  if (data) data.copy ? copy(data.copy) : request(data);
});

const local = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time")) time.textContent = local.format(new Date(time.dateTime));
