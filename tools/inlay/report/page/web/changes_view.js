// With --diff: what `inlay diff` says, by callee and by method.
import {el, fill} from "./dom.js";
import {listing} from "./listing.js";
import {recording} from "./recording.js";
import {hrefOf, hrefOfNode} from "./route.js";
import {countLink, filterNote, nodeLink, tierTag, tile, timeChangeTag} from "./widgets.js";
import {asSentence, grouped, signed, withArrows} from "./words.js";

const CHANGES_AT_FIRST = 10;

const changeCounts = ({gained, lost}, gainedHref, lostHref) => [
  el("td.number.gained", countLink(gained, gainedHref, signed(gained))),
  el("td.number.lost", countLink(lost, lostHref, signed(-lost))),
];

function calleeCells([index, change]) {
  const href = outcome => hrefOf("calls", {change: index + 1, outcome});
  return [
    el("td.main", el("a.name", {href: href(null), title: change.name}, el("b", change.label)),
      [change.limit, change.edit].map(clause => clause && el("span.tag.mark", clause)),
      timeChangeTag(change.time, change.trend), el("div.note", withArrows(change.reasons))),
    changeCounts(change, href("gained"), href("lost")),
  ];
}

function changedMethodCells(method) {
  const root = recording.nodes[method.node];
  const href = hrefOfNode(root, {show: "changed"});
  return [
    el("td.main", nodeLink(root, {show: "changed"}), tierTag(root.compilation),
      timeChangeTag(method.time, method.trend),
      method.size_change !== null && el("div.note", `${signed(method.size_change)} bytes of code`)),
    changeCounts(method, href, href),
  ];
}

function unpairedMethodCells({node, gained, lost}) {
  const root = recording.nodes[node];
  return [
    el("td.main", nodeLink(root), tierTag(root.compilation),
      !root.compilation.old && el("span.tag", "only in the new script")),
    el("td.number", countLink(gained + lost, hrefOfNode(root))),
  ];
}

function uncomparedMethodCells(id) {
  const root = recording.nodes[id];
  return [
    el("td.main", nodeLink(root), tierTag(root.compilation)),
    el("td.number", countLink(root.compilation.inlines, hrefOfNode(root))),
  ];
}

function changesTable([heading, ...figures], table) {
  const headings = [el("th.main", heading), figures.map(text => el("th.number", text))];
  return table.items.length > 0 && el("section.card.flush", listing({...table, headings, atFirst: CHANGES_AT_FIRST}));
}

// A method that only one script has gained and lost nothing, so it is kept apart from those that did.
function changesTables({callees, methods, not_compared: notCompared}) {
  const paired = methods.filter(method => method.paired);
  const unpaired = methods.filter(method => !method.paired);
  return [
    changesTable(["Sites by callee, the likeliest cause first", "Gained", "Lost"],
      {noun: "callee", param: "callees", items: [...callees.entries()], cellsOf: calleeCells}),
    changesTable(["Inlines by method", "Gained", "Lost"],
      {noun: "method", param: "methods", items: paired, cellsOf: changedMethodCells}),
    changesTable(["Methods that only one script has", "Inlines"],
      {noun: "method", param: "unpaired", items: unpaired, cellsOf: unpairedMethodCells}),
    changesTable(["Not compared, since the other run did not reach the same tier", "Inlines"],
      {noun: "method", param: "uncompared", items: notCompared, cellsOf: uncomparedMethodCells}),
  ];
}

const changesIntro = ({old, totals, callees, has_stacks: hasStacks}) => [
  "From ", el("code", old), " to ", el("code", recording.title), ". ",
  totals.changed === 0 && totals.compared > 0 && "The methods that were compared are inlined alike. ",
  callees.some(change => change.time) && (hasStacks
    ? "A callee's time is that of its changed sites, with all that they inline and call."
    : "A callee's samples are those of the methods that have its changed sites."),
  filterNote(),
];

export function changesView() {
  const {diff} = recording;
  const {gained, lost, changed, compared, size_change: growth} = diff.totals;
  const tables = el("div.halves");
  const element = el("div", el("h1", "Inlines gained and lost"), el("p.intro", changesIntro(diff)),
    el("div.tiles",
      tile("Inlines gained", grouped(gained), hrefOf("calls", {outcome: "gained"}), "gained"),
      tile("Inlines lost", grouped(lost), hrefOf("calls", {outcome: "lost"}), "lost"),
      tile("Methods changed", `${grouped(changed)} of ${grouped(compared)}`),
      growth !== null && tile("Bytes of code in those", signed(growth))),
    diff.remarks.length > 0 && el("ul.remarks", diff.remarks.map(remark => el("li", asSentence(remark)))),
    tables);
  return {title: "Changes", element, update: () => fill(tables, changesTables(diff))};
}
