// The consent page, and the way back in for somebody who has begun.
import { call, newKey } from "../api.js";
import { memory } from "../memory.js";
import { $, complain } from "./elements.js";

const form = $("consent");
const { link, participant } = form.dataset;
const kept = (who) => memory(`study:${link}:${who}`, true);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const who = participant || form.elements.participant?.value.trim() || "";
  const saved = kept(who);
  if (!saved.get("key")) saved.set({ key: newKey() });
  try {
    const body = { consent: true, participant: who || null };
    const { page } = await call("POST", `/api/studies/${link}/participants`, { body, key: saved.get("key") });
    saved.set({ page });
    location.assign(page);
  } catch (error) {
    complain(error.message);
  }
});

const page = kept(participant).get("page");
if (page) {
  const hidden = form.hidden;
  $("resume").href = page;
  $("return").hidden = false;
  form.hidden = true;
  $("afresh").addEventListener("click", () => {
    if (!participant) kept("").set({ key: null, page: null });
    $("return").hidden = true;
    form.hidden = hidden;
  });
}
