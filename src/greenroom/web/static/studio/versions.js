// Publishing, and the versions that have been published.
import { toast } from "../owner.js";
import { form, modal } from "./dialogs.js";
import { button, empty, h, plural } from "./dom.js";
import { allFindings } from "./findings.js";
import { inTurn, settled } from "./saving.js";
import { draw, fetched, get, go, post, postSlowly, setup, state, who } from "./state.js";

const versions = fetched("/versions");
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
let changes = 0;

export async function publish() {
  await settled();
  if (!state.view.loads) return (toast("Mend the errors first. Players still get the last version."), go("check"));
  const act = async ({ note = "" }) => {
    const done = await postSlowly("/publish", { revision: state.view.revision, note });
    await inTurn(() => get(""));
    changes += 1;
    return done;
  };
  const errors = allFindings().filter(({ severity }) => severity === "error").length;
  const intro = `New conversations will get ${who()} as now written. Those under way stay as they are, and later edits stay private until you publish again.`;
  const done = state.view.standing === "published" ? await act({}).catch((error) => toast(error.message)) : await form(`Publish ${who()}`, {
    intro: errors ? [h("strong", `Check has found ${plural(errors, "error")} in the secrets. `), intro] : intro,
    fields: [{ name: "note", label: "What changed (optional)", maxlength: 200, help: "For your list of versions." }], submit: "Publish", act });
  draw();
  if (done) share(done);
}

function share({ link, broken }) {
  const url = `${setup.origin}/play/${link}`;
  modal(`${who()} is ready for your class`, (close) => h("div.stack",
    h("label.field", "Link for players", h("input", { readonly: true, value: url, onfocus: ({ target }) => target.select() })),
    setup.private && h("p.notice.warn", "For now this link works only on this computer. To let a class in, start greenroom with ", h("code", "--host 0.0.0.0"), "."),
    broken.length > 0 && h("p.notice.bad", `These links set a variable that has changed, and no longer work: ${broken.join(", ")}.`),
    h("div.row.tight", h("button.button.primary", { "data-copy": url, onclick: ({ target }) => (target.textContent = "Copied") }, "Copy link"),
      h("a.button", { href: url, target: "_blank" }, "Try it"), h("button.button.quiet", { onclick: () => close() }, "Done")),
    h("p.small", h("a", { href: `/owner/characters/${encodeURIComponent(state.view.id)}/share` }, "Make a link with a time limit, names or conditions"))));
}

function row({ number, version, published, note, conversations, is_draft: isDraft }, index, all) {
  const send = (address, message) => () => inTurn(() => post(address, { version, revision: state.view.revision }))
    .then(() => ((changes += 1), toast(message), draw()), (error) => toast(error.message));
  return h("li.row.spread", { key: number },
    h("div", h("div.row.tight", h("h3", `Version ${number}`), !index && h("span.badge.good", "Players get this"), isDraft && h("span.badge", "Same as the draft")),
      note && h("p", note), h("p.muted.small", `${when.format(1000 * published)} · ${plural(conversations, "conversation")}`)),
    h("div.row.tight", !isDraft && button("Restore as draft", send("/restore", "Restored. Undo brings your draft back.")),
      version !== all[0].version && button("Give to players", send("/republish", "New conversations now get that version."), "quiet")));
}

export function versionsPane() {
  const found = versions.need(`${state.view.revision} ${state.view.standing} ${changes}`)?.versions;
  return [h("header.heading", h("div", h("p.eyebrow", "Versions"), h("h2", "What players have been given"))), h("p.notice.warn", versions.error),
    found && h("section.panel", found.length ? h("ul.list.versions", found.map(row))
      : empty("Not published yet", "Your edits are saved, but players see nothing until you publish.", button("Publish", publish, "primary")))];
}
