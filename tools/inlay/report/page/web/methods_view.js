// Every compiled method, to search, sort and filter.
import {el} from "./dom.js";
import {filterMenu, listing, listingView, nameTest, passesSharedMenus, searchBox, sharedMenus} from "./listing.js";
import {recording} from "./recording.js";
import {advanceRoute, hrefOfNode} from "./route.js";
import {countLink, meter, nodeLink, tierTag} from "./widgets.js";
import {assemblyNoun, grouped, percent, shareOf} from "./words.js";

const ORDERS = new Map([
  ["heat", {heading: "Heat", valueOf: compilation => compilation.samples}],
  ["size", {heading: "Code bytes", valueOf: compilation => compilation.size}],
  ["inlines", {heading: "Inlined", valueOf: compilation => compilation.inlines}],
  ["failures", {heading: "Not inlined", valueOf: compilation => compilation.failures}],
]);

const sortedRoots = new Map();

// Each order is made once, so that typing only has to filter.
function rootsBy(order) {
  if (!sortedRoots.has(order)) {
    const {valueOf} = ORDERS.get(order);
    const roots = recording.roots.filter(root => root.counted);
    sortedRoots.set(order, roots.sort((a, b) => valueOf(b.compilation) - valueOf(a.compilation)));
  }
  return sortedRoots.get(order);
}

function hasReason(root, reason) {
  for (let id = root.id + 1; id < root.end; id++) {
    if (recording.nodes[id].reason === reason && recording.nodes[id].counted) return true;
  }
  return false;
}

function matchingRoots(order, params) {
  const hasWords = nameTest(params.q);
  return rootsBy(order).filter(root =>
    passesSharedMenus(root, params) && hasWords(root.method) &&
    (!params.code || root.compilation.optimised === (params.code === "optimised")) &&
    (!params.reason || hasReason(root, params.reason)));
}

function sortHeading(order, current) {
  const button = el("button.sort", {id: `sort-${order}`, onclick: () => advanceRoute({sort: order})},
    ORDERS.get(order).heading);
  return el("th.number", {"aria-sort": order === current && "descending"}, button);
}

function methodCells(root, hottest) {
  const {samples, size, inlines, failures, assembly} = root.compilation;
  return [
    el("td.main", nodeLink(root), tierTag(root.compilation)),
    recording.has.assemblies && el("td.wide-only.soft", assembly),
    hottest > 0 && el("td.number.heat",
      samples ? [meter(samples / hottest, "refused"), percent(shareOf(samples))] : el("span.faint", "0")),
    recording.has.codeSizes && el("td.number", size === null ? el("span.faint", "?") : grouped(size)),
    el("td.number", countLink(inlines, hrefOfNode(root))),
    el("td.number", countLink(failures, hrefOfNode(root, {show: "refused"}))),
  ];
}

function methodsTable(params) {
  const [first] = rootsBy("heat");
  const hottest = first ? first.compilation.samples : 0;
  const isKnown = {heat: hottest > 0, size: recording.has.codeSizes, inlines: true, failures: true};
  const orders = [...ORDERS.keys()].filter(order => isKnown[order]);
  const current = orders.includes(params.sort) ? params.sort : hottest ? "heat" : "inlines";
  return listing({
    items: matchingRoots(current, params),
    noun: "method",
    headings: [
      el("th.main", "Method"), recording.has.assemblies && el("th.wide-only", assemblyNoun()),
      orders.map(order => sortHeading(order, current)),
    ],
    cellsOf: root => methodCells(root, hottest),
  });
}

export function methodsView() {
  const code = recording.has.tiers &&
    filterMenu("code", "All code", [["optimised", "optimised"], ["unoptimised", "not optimised"]]);
  return listingView("Methods", [searchBox("Search methods"), sharedMenus(), code], methodsTable);
}
