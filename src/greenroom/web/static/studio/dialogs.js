// Modal forms. A failure is shown in the form, which keeps what was typed.
import { h, render } from "./dom.js";

/** `body(close)` describes the dialog. Resolves to what `close` was given. */
export function modal(title, body) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "card sheet";
  dialog.setAttribute("aria-label", title);
  return new Promise((resolve) => {
    const close = (result) => (dialog.close(), dialog.remove(), resolve(result));
    const redraw = () => render(dialog, h("h2", title), body(close, redraw));
    dialog.onclose = () => close();
    redraw();
    dialog.showModal();
  });
}

/** `act` gets the fields' values. With `again`, a second button keeps the form open for another. */
export function form(title, { intro, fields = [], submit, again, act }) {
  let problem = "";
  let done = "";
  let busy = false;
  return modal(title, (close, redraw) => {
    const onsubmit = async (event) => {
      event.preventDefault();
      if (busy) return;
      const element = event.target;
      [busy, problem, done] = [true, "", ""];
      redraw();
      try {
        const values = Object.fromEntries(new FormData(element));
        const result = await act(values);
        if (event.submitter?.name !== "again") return close(result);
        done = `Added “${values.name}”.`;
        element.querySelectorAll("input, textarea").forEach((field) => (field.value = field.saved = ""));
        element.elements[0].focus();
      } catch (error) {
        problem = error.message;
      }
      busy = false;
      redraw();
    };
    const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.currentTarget.requestSubmit();
    return h("form.stack", { onsubmit, onkeydown, "aria-busy": busy }, intro && h("p.muted", intro), fields.map(field),
      h("p.notice.bad", { role: "alert" }, problem), h("p.notice", { role: "status" }, done),
      h("div.row.tight", h("button.button.primary", busy ? "Working…" : submit), again && h("button.button", { name: "again" }, again),
        h("button.button.quiet", { type: "button", onclick: () => close() }, done ? "Done" : "Cancel")));
  });
}

function field({ label, help, options, ...props }) {
  if (props.type === "checkbox") return h("label.switch", h("input", props), h("span", label, help && h("small", help)));
  const control = options
    ? h("select", { name: props.name }, options.map(([value, text]) => h("option", { value, selected: value === props.value }, text)))
    : h(props.rows ? "textarea" : "input", { autocomplete: "off", ...props });
  return h("label.field", h("span", label), control, help && h("small", help));
}

/** Pasted text as a list, without bullets, numbering or repeats. */
export const splitLines = (text = "") =>
  [...new Set(text.split(/[\r\n\t]+/).map((line) => line.replace(/^\s*(?:[-*•–]|\d{1,3}[.)])\s+/, "").trim()).filter(Boolean))];
