// A list of calls. Every figure of the other views leads here.
import {el} from "./dom.js";
import {filterMenu, listingView, passesSharedMenus, searchBox, sharedMenus} from "./listing.js";
import {nodeWithId, recording, sitesOf, subtreeOf} from "./recording.js";
import {hrefOf} from "./route.js";
import {labelOrderOf, nodesOfList, searchedListing} from "./searched_list.js";
import {heatTag, markTag, nameOf, nodeLink, stateSign, tierTag} from "./widgets.js";
import {STATES, reasonOf, siteOf, stateOf} from "./words.js";

const nodesWithIds = ids => ids.map(id => recording.nodes[id]);

// The calls that the URL starts from, and what to call them if they are not all.
function startingCalls(params) {
  const refusal = recording.refusals[params.rank - 1];
  const change = recording.diff && recording.diff.callees[params.change - 1];
  const example = nodeWithId(params.callee);
  if (refusal) {
    const calls = nodesWithIds(refusal.sites);
    return {calls, caption: ["The sites at which optimised code still calls ", nameOf(calls[0].method)]};
  }
  if (change) return {calls: nodesWithIds(change.sites), caption: ["The changed sites of ", el("code", change.label)]};
  if (example) return {calls: sitesOf(example.method), caption: ["Every site of ", nameOf(example.method)]};
  if (params.outcome === "gained" || params.outcome === "lost") {
    const roots = nodesWithIds(recording.diff ? recording.diff.methods.filter(it => it.paired).map(it => it.node) : []);
    return {calls: roots.flatMap(subtreeOf)};
  }
  return {calls: nodesOfList("calls")};
}

const callCells = call => [
  el("td.main.signed", stateSign(stateOf(call)), nodeLink(call), markTag(call), el("div.note", reasonOf(call))),
  el("td.main.caller", nameOf(call.root.method), tierTag(call.root.compilation), el("div.note", siteOf(call))),
  recording.heat.all > 0 && el("td.number", heatTag(call.samples)),
];

function callsTable(params) {
  const {calls, caption} = startingCalls(params);
  const {outcome, reason, assembly, process, tier} = params;
  const passes = call => (!outcome || call.outcome === outcome || call.change === outcome) &&
    (!reason || call.cause === reason) && passesSharedMenus(call.root, params);
  const heat = recording.heat.all > 0 &&
    {key: "heat", heading: "Heat", className: "number", valueFor: it => it.samples};
  return [
    caption && el("p.caption", el("span", caption), el("a", {href: hrefOf("calls")}, "All calls")),
    searchedListing({
      name: "calls",
      nodes: calls,
      passes: (outcome || reason || assembly || process || tier) && passes,
      columns: [
        {key: "name", heading: "Callee", className: "main", valueFor: labelOrderOf},
        {key: "root", heading: "Compiled into", className: "main.caller", valueFor: call => labelOrderOf(call.root)},
        heat,
      ].filter(Boolean),
      usual: heat || {key: null},
      cellsOf: callCells,
    }),
  ];
}

export function callsView() {
  const states = [
    "inlined", "refused", recording.texts.includes("missed") && "missed", recording.diff && ["gained", "lost"],
  ].flat().filter(Boolean);
  const outcomes = filterMenu("outcome", "All outcomes", states.map(state => [state, STATES[state].label]));
  return listingView("Calls", [searchBox("Search callees"), outcomes, sharedMenus()], callsTable);
}
