// The first view: the report of `inlay why`, beside the counts of `inlay stats`.
import {el, fill} from "./dom.js";
import {findingsCard, hottestCard, kindsCard} from "./findings.js";
import {recording} from "./recording.js";
import {amendRoute, hrefOf, hrefOfNode, route} from "./route.js";
import {card, commandBox, countLink, facts, filterNote, meter, nameOf, siteLink, tile} from "./widgets.js";
import {counted, grouped, percent, placeOf, sizeOf} from "./words.js";

const CALLEES_AT_FIRST = 12;
const MORE_CALLEES = 50;
const REASONS_AT_FIRST = 5;

// It outlasts the view, so that Back finds the list as it was left.
let openRefusals = null;

const isRankedByTime = () => recording.refusals.length > 0 && recording.refusals[0].share > 0;

function refusalFacts(refusal, sitesLink) {
  const first = recording.nodes[refusal.sites[0]];
  const consumer = used =>
    el("div", el("code", used.callee), `: ${sizeOf(used.il_size)} at ${counted(used.sites, "site")}`);
  return facts([
    ["Callee", [el("code", refusal.callee), refusal.file && el("span.place", placeOf(refusal))]],
    [refusal.sites.length === 1 ? "Site" : refusal.share ? "Hottest" : "First",
      [siteLink(first), refusal.sites.length > 1 && sitesLink]],
    ["Why", first.meaning && [first.meaning, " ", first.force]],
    ["Cached", refusal.cached_sites && [
      `At ${counted(refusal.cached_sites, "site")}, from a refusal in `,
      refusal.first_root ? el("code", refusal.first_root) : "another method",
    ]],
    ["Used by", refusal.used_by.length && refusal.used_by.map(consumer)],
    ["Targets", refusal.targets],
    ["Frames", refusal.tail_calls &&
      `It is a tail call at ${counted(refusal.tail_calls, "site")}, so the caller loses its frame.`],
    ["Cure", refusal.cure],
    ["Measure", refusal.command && commandBox(refusal.command)],
  ]);
}

function refusalItem(refusal, index, largest) {
  const first = recording.nodes[refusal.sites[0]];
  const where = refusal.sites.length === 1 ? "in" : refusal.share ? "hottest in" : "first in";
  const sites = counted(refusal.sites.length, "site");
  const href = hrefOf("calls", {rank: index + 1});
  const size = isRankedByTime() ? refusal.share : refusal.sites.length;
  const ontoggle = event => openRefusals[event.target.open ? "add" : "delete"](index);
  return el("details.refusal", {open: openRefusals.has(index), ontoggle},
    el("summary",
      el("span.rank", String(index + 1)),
      el("span.figure", el("b", isRankedByTime() ? percent(size) : grouped(size)),
        meter(size / largest, refusal.long_running ? "outside" : "refused")),
      el("span.what",
        nameOf(first.method),
        el("span.note", [
          refusal.reason || "no reason recorded",
          refusal.cost_label,
          refusal.il_size && sizeOf(refusal.il_size),
          refusal.long_running && "the time is in its own loops",
        ].filter(Boolean).join(" · "))),
      el("a.where.wide-only", {href: hrefOfNode(first)}, `${where} ${first.root.method.label}`),
      el("a.sites", {href}, sites)),
    refusalFacts(refusal, el("a", {href}, `All ${sites}`)));
}

function rankingIntro() {
  if (isRankedByTime()) {
    return "A share is the time in a callee's code and its inlines when called from these sites. It is not a gain.";
  }
  if (recording.ranking) return recording.ranking;
  if (recording.heat.all) return "No sample fell in such a call, so callees are ranked by their number of sites.";
  return ["The script has no CPU samples, so callees are ranked by their number of sites.",
    recording.host.can_be_sampled && [" To rank them by time, run ", el("code", "inlay explore -- COMMAND"), "."]];
}

function ranking() {
  const {refusals} = recording;
  if (!refusals.length) {
    return el("p.empty", "No optimised method has a call that was not inlined, other than to throw.");
  }
  const count = Math.min(Number(route.params.rows) || CALLEES_AT_FIRST, refusals.length);
  const largest = Math.max(...refusals.map(refusal => (isRankedByTime() ? refusal.share : refusal.sites.length)));
  const showMore = () => amendRoute({rows: count + MORE_CALLEES});
  return [
    refusals.slice(0, count).map((refusal, index) => refusalItem(refusal, index, largest)),
    el("p.more", `${grouped(count)} of ${counted(recording.refusal_count, "callee")}`,
      count < refusals.length
        ? el("button", {onclick: showMore}, "Show more")
        : el("a", {href: hrefOf("calls", {outcome: "refused", tier: "final"})}, "All calls that were not inlined")),
  ];
}

function tiersCard() {
  const row = ({tier, methods, inlines, failures}) =>
    el("tr", el("td", tier === "any" ? "not stated" : tier),
      el("td.number", countLink(methods, hrefOf("methods", {tier}))),
      el("td.number", countLink(inlines, hrefOf("calls", {tier, outcome: "inlined"}))),
      el("td.number", countLink(failures, hrefOf("calls", {tier, outcome: "refused"}))));
  const headings = el("tr", el("th", "Tier"), ["Methods", "Inlined", "Not inlined"].map(text => el("th.number", text)));
  return card("By tier", el("table.counts", el("thead", headings), el("tbody", recording.stats.tiers.map(row))));
}

function reasonsCard(heading, outcome, countOf) {
  const entries = recording.stats.reasons.filter(countOf);
  const largest = entries.reduce((most, entry) => Math.max(most, countOf(entry)), 0);
  const row = entry =>
    el("a.reason", {href: hrefOf("calls", {reason: entry.reason, outcome})},
      el("span", entry.reason), el("span.number", grouped(countOf(entry))), meter(countOf(entry) / largest, outcome));
  const rest = entries.slice(REASONS_AT_FIRST);
  return entries.length > 0 &&
    card(heading, entries.slice(0, REASONS_AT_FIRST).map(row),
      rest.length > 0 && el("details.rest", el("summary", counted(rest.length, "other reason")), rest.map(row)));
}

function totals() {
  const {methods, inlines, failures} = recording.stats;
  return el("div.tiles",
    tile("Methods", grouped(methods), hrefOf("methods"), "root"),
    tile("Inlined", grouped(inlines), hrefOf("calls", {outcome: "inlined"}), "inlined"),
    tile("Not inlined", grouped(failures), hrefOf("calls", {outcome: "refused"}), "refused"));
}

export function overview() {
  const isSampled = recording.heat.all > 0;
  openRefusals = openRefusals || new Set(isSampled ? [] : [0]);
  const first = isRankedByTime() ? "hottest" : recording.ranking ? "most promising" : "commonest";
  const heading = `The ${first} calls that were not inlined`;
  const hottest = el("section.card.flush");
  const list = el("div");
  const element = el("div",
    el("h1", isSampled ? "Where the time went, and what to change" : heading),
    el("p.intro", !isSampled && rankingIntro(), filterNote(),
      recording.rule_count > 0 && ` It does not show the script's ${counted(recording.rule_count, "rule")}.`),
    isSampled && kindsCard(),
    el("div.columns",
      el("div.stack", isSampled && [hottest, findingsCard()],
        el("section.card.flush", isSampled && el("header", el("h2", heading), el("p.note", rankingIntro())), list)),
      el("aside.stack", totals(),
        reasonsCard("Why calls were not inlined", "refused", entry => entry.failures),
        recording.has.tiers && tiersCard(),
        reasonsCard("Why calls were inlined", "inlined", entry => entry.inlines))));
  function update() {
    fill(hottest, hottestCard());
    fill(list, ranking());
  }
  return {title: "Overview", element, update};
}
