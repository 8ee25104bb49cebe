// The character's file as text, for whatever the forms do not cover.
import { toast } from "../owner.js";
import { button, h } from "./dom.js";
import { finding } from "./findings.js";
import { inTurn } from "./saving.js";
import { draw, fetched, get, post, remembered, state } from "./state.js";

const file = fetched("/text");
// `revision` is the one that the typing began from.
const typed = remembered("typed", { text: null, revision: null, problem: null });

const forget = () => (Object.assign(typed, { text: null, revision: null, problem: null }), draw());

async function save(overwrite) {
  const { text } = typed;
  if (text === null) return;
  try {
    const revision = overwrite ? (await get("/state")).revision : typed.revision;
    const view = await inTurn(() => post("/text", { text, revision }));
    file.data = { text, revision: (typed.revision = view.revision) };
    if (typed.text === text) forget();
    toast(view.loads ? "Saved." : "Saved, with errors. Players are not affected.");
  } catch (error) {
    typed.problem = error;
    draw();
  }
}

function showLine(line) {
  const area = document.getElementById("source");
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).join("\n").length + (line > 1);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  area.scrollTop = (line - 5) * parseFloat(getComputedStyle(area).lineHeight);
}

export function filePane() {
  const data = file.need(state.view.revision);
  const conflict = typed.problem?.code === "conflict";
  const oninput = ({ target }) => {
    typed.revision ??= data.revision;
    typed.text = target.saved = target.value;
    draw();
  };
  const onkeydown = (event) => event.key === "s" && (event.ctrlKey || event.metaKey) && (event.preventDefault(), save());
  const located = (each) => finding(each, " ", each.file === state.view.file ? h("button.link", { onclick: () => showLine(each.line) }, `Line ${each.line}`) : `(${each.file})`);
  return [
    h("header.heading", h("div", h("p.eyebrow", "File"), h("h2", state.view.file)),
      h("div.row.tight", typed.text !== null && button("Discard", forget, "quiet"), button("Save", () => save(), "primary", { key: "save", disabled: typed.text === null }))),
    h("p.muted", "Everything in the studio is kept in this one file. You never need to touch it, and any text editor may."),
    h("div.notice.bad.row.spread", { role: "alert", hidden: !typed.problem }, h("span", h("strong", "Not saved. "), typed.problem?.message),
      conflict && h("div.row.tight", button("Keep mine", () => save(true)), button("Keep theirs", forget))),
    h("div.findings", state.view.problems.slice(0, 20).map(located)),
    data && h("textarea.source", { id: "source", key: "source", value: typed.text ?? data.text, "aria-label": "The file's text", spellcheck: "false", wrap: "off", oninput, onkeydown }),
  ];
}

addEventListener("beforeunload", (event) => typed.text !== null && event.preventDefault());
