// How much of what players say is understood, and how the character has grown.
import { empty, h, percent } from "./dom.js";
import { panel } from "./fields.js";
import { fetched, state } from "./state.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [620, 210, 46, 14, 10, 26];
const progress = fetched("/progress");

function ceiling(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most / 4, 1)));
  return 4 * unit * [1, 2, 5, 10].find((times) => 4 * unit * times >= most);
}

/** `series` is [label, function from a row to its value]. */
function chart(title, rows, series, { top, shown = (value) => value.toLocaleString(), steps } = {}) {
  top ??= ceiling(Math.max(...rows.flatMap((row) => series.map(([, of]) => of(row)))));
  const [first, last] = [rows[0].time, rows.at(-1).time];
  const x = (time) => LEFT + (WIDTH - LEFT - RIGHT) * (last > first ? (time - first) / (last - first) : 0.5);
  const y = (value) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * value) / top;
  const format = new Intl.DateTimeFormat(undefined, steps && last - first < 86400 ? { timeStyle: "short" } : { month: "short", day: "numeric", timeZone: steps ? undefined : "UTC" });
  const line = (of) => rows.map((row, index) => (!index ? `M${x(row.time)} ${y(of(row))}` : steps ? `H${x(row.time)}V${y(of(row))}` : `L${x(row.time)} ${y(of(row))}`)).join("");
  return h("figure.chart",
    h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
      [0, 1, 2, 3, 4].map((step) => (top * step) / 4).map((value) => [h("path.grid", { d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }),
        h("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, shown(value))]),
      [...new Set([first, last])].map((time) => h("text", { x: x(time), y: HEIGHT - 6, "text-anchor": first === last ? "middle" : time === first ? "start" : "end" }, format.format(1000 * time))),
      series.map(([, of], index) => h("g", { class: `series-${index}` }, h("path", { d: line(of) }),
        (steps ? rows.slice(-1) : rows).map((row) => h("circle", { cx: x(row.time), cy: y(of(row)), r: 3.5 }))))),
    h("figcaption.row", series.map(([label, of], index) => h("span", { class: `key series-${index}` }, label, " ", h("strong", shown(of(rows.at(-1))))))));
}

export function progressPane() {
  const data = progress.need(`${state.view.revision} ${state.view.doubtful} ${location.hash}`);
  const head = [h("header.heading", h("div", h("p.eyebrow", "Progress"), h("h2", "Coverage and growth"))), h("p.notice.warn", progress.error)];
  if (!data) return head;
  const { growth, coverage } = data;
  const total = (name) => coverage.reduce((sum, day) => sum + day[name], 0);
  const { acts } = state.view;
  const figures = [["Acts with their words", percent(acts.filter((act) => !act.lacks).length / (acts.length || 1))], ["Turns by players", total("turns").toLocaleString()],
    ["Understood", total("turns") ? percent(total("understood") / total("turns")) : "–"], ["Reviewed", total("reviewed").toLocaleString()]];
  const column = (label, name) => [label, (row) => row[name]];
  return [head,
    h("dl.figures", figures.map(([label, value]) => h("div", h("dt", label), h("dd", value)))),
    panel("Coverage", "The share of each day's turns that the character took to be understood. A confident mishearing counts too, so read the inbox.", coverage.length
      ? chart("Coverage by day", coverage, [["Understood", (day) => day.understood / day.turns], ["And surely", (day) => day.sure / day.turns]], { top: 1, shown: percent })
      : empty("No players yet", "Rehearsals do not count.")),
    growth.length > 0 && panel("Growth", "Knowledge usually settles early, while examples keep growing as you review the inbox.",
      chart("Growth over time", growth, [column("Examples", "examples"), column("Lines", "lines"), column("Player's acts", "player_acts"), column("Character's acts", "character_acts")], { steps: true })),
  ];
}
