// A long table that grows on request, and the controls that filter it. Their state is in the URL.
import {el, fill} from "./dom.js";
import {recording} from "./recording.js";
import {amendRoute, chooseInRoute, route} from "./route.js";
import {filterNote} from "./widgets.js";
import {counted, grouped} from "./words.js";

const ROWS_AT_FIRST = 50;
const MORE_ROWS = 200;

export const searchBox = placeholder =>
  el("input.search", {
    "type": "search",
    "name": "q",
    "placeholder": placeholder,
    "aria-label": placeholder,
    "spellcheck": "false",
    "autocomplete": "off",
    "oninput": event => amendRoute({q: event.target.value, rows: null}),
  });

// `options` are [value, label].
export function filterMenu(name, anyLabel, options) {
  const onchange = event => chooseInRoute(name, event.target.value);
  return options.length > 0 &&
    el("select", {name, onchange, "aria-label": name},
      [["", anyLabel], ...options].map(([value, label]) => el("option", {value}, label)));
}

// The distinct texts that a member of the compilations has, in the order of the alphabet.
export const valuesOfRoots = key =>
  [...new Set(recording.roots.map(root => root.compilation[key]))]
    .filter(Boolean).sort(new Intl.Collator("en").compare);

// The filters that methods and calls share.
export function sharedMenus() {
  const plain = values => values.map(value => [value, value]);
  const tiers = plain(recording.stats.tiers.map(entry => entry.tier));
  return [
    filterMenu("assembly", `All ${recording.host.units}`, plain(valuesOfRoots("assembly"))),
    valuesOfRoots("process").length > 1 && filterMenu("process", "All processes", plain(valuesOfRoots("process"))),
    recording.has.tiers && filterMenu("tier", "All tiers", [["final", "last optimised code"], ...tiers]),
    filterMenu("reason", "All reasons", plain(recording.stats.reasons.map(entry => entry.reason))),
  ];
}

export function passesSharedMenus({compilation}, {assembly, process, tier}) {
  return (!assembly || compilation.assembly === assembly) && (!process || compilation.process === process) &&
    (!tier || (tier === "final" ? compilation.final : compilation.tier === tier));
}

export function syncControls(container) {
  for (const control of container.querySelectorAll("input, select")) {
    const value = route.params[control.name] || "";
    if (control.value !== value) control.value = value;
  }
}

// The first rows of a table. `param` is the URL's parameter for how many there are. The button has no id, so
// keepingFocus gives the focus to the first new row, which takes its place.
export function listing({items, noun, headings, cellsOf, kind = "plain", param = "rows", atFirst = ROWS_AT_FIRST}) {
  if (!items.length) return el("p.empty", `There are no such ${noun}s.`);
  const count = Math.min(Number(route.params[param]) || atFirst, items.length);
  const showMore = () => amendRoute({[param]: count + MORE_ROWS});
  const total = counted(items.length, noun);
  return [
    el(`table.listing.${kind}`,
      el("thead", el("tr", headings)),
      el("tbody", items.slice(0, count).map(item => el("tr", cellsOf(item))))),
    el("p.more",
      el("span", {role: "status"}, count < items.length ? `${grouped(count)} of ${total}` : total),
      count < items.length && el("button", {onclick: showMore}, "Show more")),
  ];
}

// A view that has a heading, controls and a table. `draw` gives the table for the current URL.
export function listingView(title, controls, draw) {
  const bar = el("div.controls", controls);
  const results = el("section.card.flush");
  return {
    title,
    element: el("div", el("h1", title), recording.filters && el("p.note", filterNote()), bar, results),
    update() {
      syncControls(bar);
      fill(results, draw(route.params));
    },
  };
}
