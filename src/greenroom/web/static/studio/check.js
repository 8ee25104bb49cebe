// Every finding, each secret's proof and route, the saved tests, and a picture of the character.
import { button, capital, h, icon, inWords, plural } from "./dom.js";
import { folded, menu, named, panel } from "./fields.js";
import { allFindings, checkup, finding } from "./findings.js";
import { factKeys } from "./kinds.js";
import { rehearse, tests } from "./rehearsal.js";
import { address, at, base, draw, entryOf, fetched, state, titleOf, who } from "./state.js";

const MOST = 100;
const results = fetched("/tests");
const picture = { open: false, chart: "" };

export function route({ dialogue, variables }) {
  const settings = Object.entries(variables).map(([name, value]) => `${inWords(name)} starts as ${value}`).join(", ");
  return h("div.route", settings && h("p.muted.small", `If ${settings}:`),
    h("ol", dialogue.map(({ player, character }) => h("li", h("p", h("span.side.hears", "Player"), player), h("p", h("span.side.says", { title: who() }, "Reply"), character)))),
    h("div", button([icon("talk"), "Play it in the rehearsal"], () => rehearse(dialogue.map(({ player }) => player), variables), "quiet add")));
}

function secret(proof) {
  const keys = factKeys(proof.fact);
  const sound = proof.reachable && proof.guarded;
  return h("div.value", { key: proof.fact },
    h("div.row.tight", h("h4", h("a", { href: address("write", keys) }, titleOf(keys))), h("span.badge", { class: sound ? "good" : "warn" }, proof.summary)),
    proof.leak ? [h("p.small", "It comes out too early like this:"), route(proof.leak)] : proof.reachable && route(proof));
}

function placed(each) {
  const entry = entryOf(each.keys);
  const inForms = state.view.document && each.keys.length > 0;
  return finding(each, " ", h("a", { href: inForms ? address("write", entry) : address("file") }, inForms ? `Open “${titleOf(entry)}”` : `Line ${each.line} of ${each.file}`));
}

function testList() {
  const found = results.need(`${state.view.revision} ${tests.saved}`)?.tests;
  if (results.error) return h("p.notice.warn", results.error);
  if (!found?.length) return h("p.muted", found ? "None yet. When a rehearsal goes as it should, save it as a test." : "Running…");
  return found.map(({ name, failures }) => h("div.stack.tight",
    h("div.row.tight", h("span.badge", { class: failures.length ? "bad" : "good" }, failures.length ? "Fails" : "Passes"), h("span", name)),
    failures.map((message) => h("p.muted.small", message))));
}

function pictures() {
  const charts = named(state.view.behaviours.filter((name) => at(["behaviours", name]) !== false && name !== "initiative"));
  const source = `${base}/picture.svg?chart=${picture.chart}&revision=${state.view.revision}`;
  const part = folded("Pictures", false, picture.open && [
    menu([["", "What unlocks what"], ["State charts", charts]], picture.chart, (chart) => ((picture.chart = chart), draw()), { "aria-label": "Picture" }),
    h("a.picture", { href: source, target: "_blank" }, h("img", { src: source, alt: picture.chart ? `The state chart for ${inWords(picture.chart)}` : "What unlocks what" }))]);
  part.props.ontoggle = ({ target }) => ((picture.open = target.open), draw());
  return part;
}

export function checkPane() {
  const found = allFindings().toSorted((one, other) => (other.severity === "error") - (one.severity === "error"));
  const errors = found.filter(({ severity }) => severity === "error").length;
  const done = checkup.data?.revision === state.view.revision;
  const title = errors ? `${plural(errors, "error")} to mend` : found.length ? `${plural(found.length, "thing")} to look at` : done ? "All is well" : "Checking…";
  return [
    h("header.heading", h("div", h("p.eyebrow", "Check"), h("h2", capital(title)))),
    h("p.notice.warn", checkup.error),
    found.length ? panel("Findings", found.length > MOST && `The first ${MOST}.`, h("div.findings", found.slice(0, MOST).map(placed)))
      : done && h("p.notice", "The checks found no mistakes and no gaps."),
    state.view.loads && [
      checkup.data?.secrets.length > 0 && panel("Secrets", checkup.data.scope, checkup.data.secrets.map(secret)),
      panel("Tests", null, testList()), pictures()],
  ];
}
