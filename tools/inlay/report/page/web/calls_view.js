// A list of calls. Every figure of the other views leads here.
import {el} from "./dom.js";
import {filterMenu, listing, listingView, nameTest, passesSharedMenus, searchBox, sharedMenus} from "./listing.js";
import {nodeWithId, recording, sitesOf, subtreeOf} from "./recording.js";
import {hrefOf} from "./route.js";
import {markTag, nameOf, nodeLink, stateSign, tierTag} from "./widgets.js";
import {STATES, percent, reasonOf, shareOf, siteOf, stateOf} from "./words.js";

let allCalls = null;

// The hottest first. Sorting only the few that have samples keeps this quick.
export const hottestFirst = calls =>
  calls.filter(call => call.samples).sort((a, b) => b.samples - a.samples).concat(calls.filter(call => !call.samples));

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
  if (example) {
    return {calls: hottestFirst(sitesOf(example.method)), caption: ["Every site of ", nameOf(example.method)]};
  }
  if (params.outcome === "gained" || params.outcome === "lost") {
    const roots = nodesWithIds(recording.diff ? recording.diff.methods.filter(it => it.paired).map(it => it.node) : []);
    return {calls: roots.flatMap(subtreeOf)};
  }
  allCalls = allCalls || hottestFirst(recording.nodes.filter(node => node.parent && node.counted));
  return {calls: allCalls};
}

function matchingCalls(calls, params) {
  const {outcome, reason, q} = params;
  // There are far fewer methods than calls, so each name is searched only once.
  const callees = q && new Set(recording.methods.filter(nameTest(q)));
  return calls.filter(call =>
    (!outcome || call.outcome === outcome || call.change === outcome) && (!reason || call.reason === reason) &&
    (!callees || callees.has(call.method)) && passesSharedMenus(call.root, params));
}

const callCells = call => [
  el("td.main.signed", stateSign(stateOf(call)), nodeLink(call), markTag(call), el("div.note", reasonOf(call))),
  el("td.main.caller", nameOf(call.root.method), tierTag(call.root.compilation), el("div.note", siteOf(call))),
  recording.heat.all > 0 && el("td.number", call.samples > 0 && el("span.hot", percent(shareOf(call.samples)))),
];

function callsTable(params) {
  const {calls, caption} = startingCalls(params);
  return [
    caption && el("p.caption", el("span", caption), el("a", {href: hrefOf("calls")}, "All calls")),
    listing({
      items: matchingCalls(calls, params),
      noun: "call",
      headings: [
        el("th.main", "Callee"), el("th.main.caller", "Compiled into"),
        recording.heat.all > 0 && el("th.number", "Heat"),
      ],
      cellsOf: callCells,
    }),
  ];
}

export function callsView() {
  const states = ["inlined", "refused", ...(recording.diff ? ["gained", "lost"] : [])];
  const outcomes = filterMenu("outcome", "All outcomes", states.map(state => [state, STATES[state].label]));
  return listingView("Calls", [searchBox("Search callees"), outcomes, sharedMenus()], callsTable);
}
