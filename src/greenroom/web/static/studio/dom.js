// Views are plain functions that describe elements. `render` changes only what differs, so focus,
// scrolling and unsaved typing survive every redraw.

const SVG = "http://www.w3.org/2000/svg";

/** h("button.quiet", {onclick}, "Undo"). A different `key` makes a new element. */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const given = rest[0]?.constructor === Object && !rest[0].tag ? rest.shift() : {};
  const props = { ...given, class: [...classes, given.class].filter(Boolean).join(" ") || null };
  return { tag, props, children: flat(rest) };
}

/** An element whose children are described and compared again only when `stamp` has changed. */
export const steady = (name, props, stamp, describe) => ({ ...h(name, props), stamp, describe });

// What is left out still holds its place, so that its neighbours keep their elements.
const flat = (children) => children.flat(Infinity).map((child) => (child?.tag ? child : child || child === 0 ? String(child) : ""));

export function render(parent, ...children) {
  const wanted = flat(children);
  const keyed = new Map([...parent.childNodes].filter((node) => node.props?.key).map((node) => [node.props.key, node]));
  const keys = new Set(wanted.map((child) => child.props?.key));
  let node = parent.firstChild;
  for (const child of wanted) {
    while (node?.props?.key && !keys.has(node.props.key)) node = remove(node);
    const key = child.props?.key;
    const spare = node && !node.props?.key;
    let element = key ? keyed.get(key) : spare ? node : null;
    if (element?.localName !== child.tag || !element) {
      if (element && element === node) node = remove(node);
      element = create(child, parent);
    }
    if (element === node) node = node.nextSibling;
    else parent.insertBefore(element, node);
    update(element, child);
  }
  while (node) node = remove(node);
}

function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function create(child, parent) {
  if (!child.tag) return document.createTextNode("");
  return child.tag === "svg" || parent.namespaceURI === SVG ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(element, child) {
  if (!child.tag) {
    if (element.data !== child) element.data = child;
    return;
  }
  if (child.describe && child.stamp === element.stamp) return;
  element.stamp = child.stamp;
  const { props } = child;
  const old = element.props ?? {};
  element.props = props;
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    // A handler that happened to return false would cancel its event.
    if (name.startsWith("on")) element[name] = value ? (event) => void value(event) : null;
    else if (name === "checked") element.checked = Boolean(value);
    else if (name === "key" || (name === "value" && child.tag !== "option") || value === old[name]) continue;
    else if (name.startsWith("aria-") ? value == null : value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (child.tag !== "textarea") render(element, child.describe?.() ?? child.children);
  if ("value" in props && child.tag !== "option" && !isDirty(element)) {
    if (element.value !== String(props.value)) element.value = props.value;
    element.saved = element.value;
  }
}

/** The author has typed in it since it last showed what is saved. */
export const isDirty = (element) => element.matches("textarea, input") && element.saved !== undefined && element.value !== element.saved;

const ICONS = {
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM16 16l4.5 4.5",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  warn: "M12 4l9 16H3zM12 10v4.5M12 17.4v.1",
  right: "M9 6l6 6-6 6",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  bin: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
  spark: "M12 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2z",
  again: "M5 5v5h5M5.5 10A7.2 7.2 0 1 1 5 14",
  branch: "M7 4v16M7 14c0-4 10-2 10-7V4",
  talk: "M5 5h14v11h-8l-4 4v-4H5z",
};

export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

export const iconButton = (name, label, onclick, more = {}) =>
  h("button.tool", { type: "button", "aria-label": label, title: label, onclick, ...more }, icon(name));

export const button = (label, onclick, look = "", more = {}) => h("button.button.small", { type: "button", class: look, onclick, ...more }, label);

export const plural = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const inWords = (name) => String(name).replace(/[-_]/g, " ");

export const empty = (title, text, ...more) => h("div.nothing", h("h3", title), h("p.muted", text), more);
