// The editor's frame: the bar, the outline, the tabs and the rehearsal.
import { actsPane } from "./acts.js";
import { reviewNotice } from "./character.js";
import { checkPane } from "./check.js";
import { h, icon, iconButton, render } from "./dom.js";
import { filePane } from "./file.js";
import { allFindings, gather } from "./findings.js";
import { enterInbox, inboxPane } from "./inbox.js";
import { mark, outline } from "./outline.js";
import { progressPane } from "./progress.js";
import { rehearsal } from "./rehearsal.js";
import { failures, history, saving, step } from "./saving.js";
import { address, draw, drawWith, path, state, who } from "./state.js";
import { publish, versionsPane } from "./versions.js";
import { writePane } from "./write.js";

const TABS = {
  write: ["Write", writePane],
  acts: ["Acts", actsPane],
  check: ["Check", checkPane],
  inbox: ["Inbox", inboxPane],
  progress: ["Progress", progressPane],
  versions: ["Versions", versionsPane],
  file: ["File", filePane],
};
const STANDING = { unpublished: ["", "Not published"], changed: ["warn", "Unpublished changes"], published: ["good", "Published"] };

const part = (id) => document.getElementById(id);

function tabs(current) {
  const { acts, doubtful } = state.view;
  const found = allFindings();
  const counts = { acts: acts.filter((act) => act.lacks).length, check: found.length, inbox: doubtful };
  const look = (tab) => (tab === "check" && found.some(({ severity }) => severity === "error") ? "bad" : tab === "inbox" ? "good" : "warn");
  return Object.entries(TABS).map(([tab, [label]]) =>
    h("a", { href: address(tab), "aria-current": tab === current ? "page" : null }, label, counts[tab] > 0 && h("span.badge", { class: look(tab) }, counts[tab])));
}

function paint() {
  gather();
  mark();
  const { document: readable, standing } = state.view;
  const tab = readable || state.tab === "versions" ? state.tab : "file";
  const [look, label] = STANDING[standing];
  document.title = `${who()} · greenroom`;
  render(part("title"), h("h1", who()), h("span.badge", { class: look }, label));
  render(part("actions"),
    h("span.saved", { role: "status" }, saving.failed.length ? "Not saved" : saving.pending ? "Saving…" : [icon("tick"), "Saved"]),
    iconButton("undo", "Undo", () => step(false), { key: "undo", disabled: !history.undo.length }),
    iconButton("redo", "Redo", () => step(true), { key: "redo", disabled: !history.redo.length }),
    h("button.button.small.primary", { key: "publish", onclick: publish }, standing === "published" ? "Share" : "Publish"));
  render(part("outline"), readable ? outline() : h("p.muted.small.tree", "The forms come back once the file can be read."));
  render(part("tabs"), tabs(tab));
  render(part("failures"), failures());
  const key = ["write", "acts"].includes(tab) ? `${tab}/${path(state.keys)}` : tab;
  render(part("pane"), h("div.sheaf", { key, class: tab === "file" && "file" }, readable && reviewNotice(), TABS[tab][1]()));
  render(part("rehearsal"), rehearsal());
}

function arrive() {
  const [tab, ...keys] = location.hash.slice(1).split("/");
  if (tab && !Object.hasOwn(TABS, tab)) return;
  Object.assign(state, { tab: tab || "write", keys: keys.map(decodeURIComponent) });
  part("pane").scrollTop = 0;
  if (tab === "inbox") enterInbox();
  requestAnimationFrame(() => part("outline").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }));
}

addEventListener("hashchange", () => (arrive(), draw()));
addEventListener("keydown", (event) => {
  if (document.querySelector("dialog")) return;
  const command = event.ctrlKey || event.metaKey;
  const key = event.key?.toLowerCase();
  const typing = event.target.matches("textarea, input:not([type=checkbox]), select");
  if ((command && key === "k") || (key === "/" && !typing)) part("search")?.select();
  else if (command && !typing && (key === "z" || key === "y")) step(key === "y" || event.shiftKey);
  else return;
  event.preventDefault();
});

arrive();
drawWith(paint);
