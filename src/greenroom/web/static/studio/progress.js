// How much of what players say is understood, and how the character has grown.
import { empty, h, percent } from "./dom.js";
import { panel } from "./fields.js";
import { base, fetched, state } from "./state.js";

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
  // Growth is drawn against the clock. Classes come in bursts, so coverage is spaced evenly.
  const share = (row) => (steps ? (row.time - first) / (last - first) : rows.indexOf(row) / (rows.length - 1));
  const x = (row) => LEFT + (WIDTH - LEFT - RIGHT) * (last > first ? share(row) : 0.5);
  const y = (value) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * value) / top;
  const format = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  const line = (of) => rows.map((row, index) => (!index ? `M${x(row)} ${y(of(row))}` : steps ? `H${x(row)}V${y(of(row))}` : `L${x(row)} ${y(of(row))}`)).join("");
  const ends = last > first ? [[rows[0], "start"], [rows.at(-1), "end"]] : [[rows[0], "middle"]];
  return h("figure.chart",
    h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
      [0, 1, 2, 3, 4].map((step) => (top * step) / 4).map((value) => [h("path.grid", { d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }),
        h("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, shown(value))]),
      ends.map(([row, anchor]) => h("text", { x: x(row), y: HEIGHT - 6, "text-anchor": anchor }, format.format(1000 * row.time))),
      series.map(([, of], index) => h("g", { class: `series-${index}` }, h("path", { d: line(of) }),
        (steps ? rows.slice(-1) : rows).map((row) => h("circle", { cx: x(row), cy: y(of(row)), r: 3.5 }))))),
    h("figcaption.row", series.map(([label, of], index) => h("span", { class: `key series-${index}` }, label, " ", h("strong", shown(of(rows.at(-1))))))));
}

export function progressPane() {
  const data = progress.need(`${state.view.revision} ${state.view.doubtful} ${Math.floor(Date.now() / 10_000)}`);
  const head = [h("header.heading", h("div", h("p.eyebrow", "Progress"), h("h2", "Coverage and growth"))), h("p.notice.warn", progress.error)];
  if (!data) return head;
  const { growth, coverage } = data;
  const total = (name) => coverage.reduce((sum, run) => sum + run[name], 0);
  const { acts } = state.view;
  const figures = [["Acts with words", `${acts.filter((act) => !act.lacks).length} of ${acts.length}`], ["Turns by players", total("turns").toLocaleString()],
    ["Understood", total("turns") ? percent(total("understood") / total("turns")) : "–"], ["Reviewed", total("reviewed").toLocaleString()]];
  const column = (label, name) => [label, (row) => row[name]];
  return [head,
    h("dl.figures", figures.map(([label, value]) => h("div", h("dt", label), h("dd", value)))),
    panel("Coverage", "The share of turns that the character took to be understood, from the first conversations to the latest. A confident mishearing counts too, so read the inbox.", coverage.length
      ? chart("Coverage over time", coverage, [["Understood", (run) => run.understood / run.turns], ["And surely", (run) => run.sure / run.turns]], { top: 1, shown: percent })
      : empty("No players yet", "Rehearsals do not count.")),
    coverage.length > 0 && panel("Before and now", "What your edits have gained and lost: the newest 100 conversations are played again against this draft. It takes some seconds.",
      h("div", h("a.button", { href: `${base}/gain`, target: "_blank" }, "Show the gain"))),
    growth.length > 0 && panel("Growth", "Knowledge usually settles early, while examples keep growing as you review the inbox.",
      chart("Growth over time", growth, [column("Examples", "examples"), column("Lines", "lines"), column("Player's acts", "player_acts"), column("Character's acts", "character_acts")], { steps: true })),
  ];
}
