// Every compiled method, to search, sort and filter.
import {el} from "./dom.js";
import {filterMenu, listingView, passesSharedMenus, searchBox, sharedMenus, valuesOfRoots} from "./listing.js";
import {recording} from "./recording.js";
import {hrefOfNode} from "./route.js";
import {labelOrderOf, nodesOfList, searchedListing} from "./searched_list.js";
import {countLink, meter, nodeLink, tierTag} from "./widgets.js";
import {assemblyNoun, grouped, percentOf} from "./words.js";

function hasCause(root, cause) {
  for (let id = root.id + 1; id < root.end; id++) {
    if (recording.nodes[id].cause === cause && recording.nodes[id].counted) return true;
  }
  return false;
}

function methodColumns(hasHeat) {
  const assemblies = new Map(valuesOfRoots("assembly").map((name, place) => [name, place + 1]));
  const column = (key, heading, className, valueFor = root => root.compilation[key] || 0) =>
    ({key, heading, className, valueFor});
  return [
    column("name", "Method", "main", labelOrderOf),
    recording.has.assemblies &&
      column("assembly", assemblyNoun(), "wide-only", root => assemblies.get(root.compilation.assembly) || 0),
    hasHeat && column("heat", "Heat", "number", root => root.samples),
    recording.has.codeSizes && column("size", "Code bytes", "number"),
    column("inlines", "Inlined", "number"),
    column("failures", "Not inlined", "number"),
  ].filter(Boolean);
}

function methodCells(root, hottest) {
  const {size, inlines, failures, assembly} = root.compilation;
  return [
    el("td.main", nodeLink(root), tierTag(root.compilation)),
    recording.has.assemblies && el("td.wide-only.soft", assembly),
    hottest > 0 && el("td.number.heat",
      root.samples > 0 && meter(root.samples / hottest, "refused"),
      root.samples ? el("span.share", percentOf(root.samples)) : el("span.faint", "0")),
    recording.has.codeSizes && el("td.number", size === null ? el("span.faint", "?") : grouped(size)),
    el("td.number", countLink(inlines, hrefOfNode(root))),
    el("td.number", countLink(failures, hrefOfNode(root, {show: "refused"}))),
  ];
}

function methodsTable(params) {
  const nodes = nodesOfList("methods");
  const hottest = nodes.reduce((most, root) => Math.max(most, root.samples), 0);
  const columns = methodColumns(hottest > 0);
  return searchedListing({
    name: "methods",
    nodes,
    passes: root => passesSharedMenus(root, params) &&
      (!params.code || root.compilation.optimised === (params.code === "optimised")) &&
      (!params.reason || hasCause(root, params.reason)),
    columns,
    usual: columns.find(column => column.key === (hottest ? "heat" : "inlines")),
    cellsOf: root => methodCells(root, hottest),
  });
}

export function methodsView() {
  const code = recording.has.tiers &&
    filterMenu("code", "All code", [["optimised", "optimised"], ["unoptimised", "not optimised"]]);
  return listingView("Methods", [searchBox("Search methods"), sharedMenus(), code], methodsTable);
}
