// With --diff: what `inlay diff` says, by callee and by method.
import {el, fill} from "./dom.js";
import {listing} from "./listing.js";
import {recording} from "./recording.js";
import {hrefOf, hrefOfNode} from "./route.js";
import {countLink, nodeLink, tierTag, tile} from "./widgets.js";
import {counted, grouped, signed} from "./words.js";

const CHANGES_AT_FIRST = 10;

function editOf({edit, a, b}) {
  if (edit === "il_size")
    return `its ${recording.host.code || "size"} went from ${grouped(a.il_size)} to ${grouped(b.il_size)} bytes`;
  return edit === "force_attribute" ? "its force-inline attribute changed" : "its no-inline attribute changed";
}

const changeCounts = ({gained, lost}, gainedHref, lostHref) => [
  el("td.number.gained", countLink(gained, gainedHref, signed(gained))),
  el("td.number.lost", countLink(lost, lostHref, signed(-lost))),
];

function calleeCells([index, change]) {
  const href = outcome => hrefOf("calls", {change: index + 1, outcome});
  const isGuess = change.cause === "guess" && !change.edit;
  return [
    el("td.main", el("a.name", {href: href(null), title: change.name}, el("b", change.label)),
      change.edit && el("span.tag.mark", editOf(change)),
      el("div.note", isGuess ? "the compiler guessed another target" : `${change.a.reason} → ${change.b.reason}`)),
    changeCounts(change, href("gained"), href("lost")),
  ];
}

function changedMethodCells(method) {
  const root = recording.nodes[method.node];
  const href = hrefOfNode(root, {show: "changed"});
  return [
    el("td.main", nodeLink(root, {show: "changed"}), tierTag(root.compilation),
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

function changesTable([heading, ...figures], table) {
  const headings = [el("th.main", heading), figures.map(text => el("th.number", text))];
  return table.items.length > 0 && el("section.card.flush", listing({...table, headings, atFirst: CHANGES_AT_FIRST}));
}

// A method that only one script has gained and lost nothing, so it is kept apart from those that did.
function changesTables({callees, methods}) {
  const paired = methods.filter(method => method.paired);
  const unpaired = methods.filter(method => !method.paired);
  return [
    changesTable(["Sites by callee, the likeliest cause first", "Gained", "Lost"],
      {noun: "callee", param: "callees", items: [...callees.entries()], cellsOf: calleeCells}),
    changesTable(["Inlines by method", "Gained", "Lost"],
      {noun: "method", param: "methods", items: paired, cellsOf: changedMethodCells}),
    changesTable(["Methods that only one script has", "Inlines"],
      {noun: "method", param: "unpaired", items: unpaired, cellsOf: unpairedMethodCells}),
  ];
}

function changesIntro({old, totals, rules_differ: rulesDiffer, fallbacks_differ: fallbacksDiffer}) {
  return [
    "From ", el("code", old), " to ", el("code", recording.title), ". ",
    totals.changed === 0 && "The methods that both scripts have are inlined alike. ",
    totals.by_guess > 0 &&
      `${counted(totals.by_guess, "inline")} came or went because the compiler guessed another target. `,
    totals.only_in_a > 0 && `The old script has ${counted(totals.only_in_a, "method")} that the new one lacks. `,
    totals.only_in_b > 0 && `The new script has ${counted(totals.only_in_b, "method")} that the old one lacks. `,
    rulesDiffer && "The rules differ. ",
    fallbacksDiffer && "The fallbacks differ. ",
    recording.filters && ["This page has only what passes ", el("code", recording.filters), "."],
  ];
}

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
    tables);
  return {title: "Changes", element, update: () => fill(tables, changesTables(diff))};
}
