// Choosing every fitting reply from a long list.
import { call } from "../api.js";
import { $, element, newest } from "./elements.js";
import { screen } from "./saving.js";

const PAGE = 50;
const chosen = new Map(JSON.parse($("chosen").dataset.chosen));
const save = screen(() => ({ replies: [...chosen.keys()] }), () => (chosen.size ? "" : "Choose at least one reply."));
let count = PAGE;

function option([place, text]) {
  const box = element("input", { type: "checkbox", value: place, checked: chosen.has(place) });
  box.addEventListener("change", () => {
    box.checked ? chosen.set(place, text) : chosen.delete(place);
    showChosen();
    save();
  });
  return element("label", { className: "check" }, box, element("span", { dir: "auto" }, text));
}

function showChosen() {
  $("count").textContent = chosen.size;
  $("chosen").replaceChildren(...[...chosen].map(option));
  for (const box of $("replies").querySelectorAll("input")) box.checked = chosen.has(Number(box.value));
}

const list = newest(
  () => {
    const query = new URLSearchParams({ sort: $("sort").value, q: $("query").value, count });
    for (const place of chosen.keys()) query.append("chosen", place);
    return call("GET", `${$("screen").dataset.api}/replies?${query}`);
  },
  ({ replies }) => {
    $("replies").replaceChildren(...replies.map(option));
    $("more").hidden = replies.length < count;
    if (count === PAGE) $("replies").scrollTop = 0;
  },
);

function relist(size) {
  count = size;
  list();
}

$("query").addEventListener("input", () => relist(PAGE));
$("query").addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
$("sort").addEventListener("change", () => {
  $("query").value = "";
  relist(PAGE);
});
$("more").addEventListener("click", () => relist(2 * count));
showChosen();
list();
