// The first screen of `inlay why`: the time by kind, the hottest methods, and what is worth changing.
import {el} from "./dom.js";
import {listing} from "./listing.js";
import {recording} from "./recording.js";
import {hrefOf, hrefOfNode} from "./route.js";
import {commandBox, facts, meter, nodeLink, tierTag} from "./widgets.js";
import {asSentence, counted, percent, sharedTimeNote} from "./words.js";

const METHODS_AT_FIRST = 4;

// A link if the page has the node.
const maybeLink = (id, ...content) =>
  el(id === null ? "span" : "a", {href: id !== null && hrefOfNode(recording.nodes[id])}, content);

export function kindsCard() {
  const {samples, enough, duration} = recording.heat;
  const kinds = [...recording.heat.kinds].sort((a, b) => b.share - a.share);
  const segment = ({kind, label, share}) => el(`span.kind-${kind}`, {title: label, style: {flexGrow: share}});
  const entry = ({kind, label, share}) => {
    const href = ["optimised", "unoptimised"].includes(kind) && hrefOf("methods", {code: kind});
    return el(href ? "a" : "span", {href}, el(`span.swatch.kind-${kind}`), el("b", percent(share)), ` ${label}`);
  };
  return el("section.card.kinds",
    el("div.split", kinds.map(segment)),
    el("p.legend", kinds.map(entry),
      el("span.last", duration && `${duration} of CPU time, in `, counted(samples, "sample"))),
    !enough && el("p.caution", "These samples are too few for exact shares. Run the program for longer."));
}

export function hottestCard() {
  const {hottest} = recording.heat;
  const hasTotals = hottest.some(method => "total" in method);
  const hasLines = hottest.some(method => method.line);
  const cellsOf = ({label, node, own, total, shared, how, line}) => [
    el("td.main", maybeLink(node, el("span.name", {title: shared && sharedTimeNote()}, shared && "either ",
      el("b", label))), how && el("span.tag", how)),
    hasLines && el("td.soft.wide-only", line),
    el("td.number.heat", meter(own / hottest[0].own, "refused"), el("span.share", percent(own))),
    hasTotals && el("td.number.soft", !shared && percent(total)),
  ];
  const headings = [
    el("th.main", "The hottest methods"), hasLines && el("th.wide-only", "Hottest line"),
    el("th.number", "Own time"), hasTotals && el("th.number", "Total"),
  ];
  return listing({items: hottest, noun: "row", headings, cellsOf, param: "hot", atFirst: METHODS_AT_FIRST});
}

const CHECK_CLASSES = {confirmed: "gained", breaks: "lost"};

function checkFacts({verdict, label, figures, command}) {
  return [
    ["Result", [
      el(`b.tag.verdict.${CHECK_CLASSES[verdict] || "outside"}`, label),
      figures.map(line => el("div", line.endsWith(".") ? line : asSentence(line))),
    ]],
    [verdict === "confirmed" ? "Keep it" : "Settle it", command && commandBox(command)],
  ];
}

function findingItem(finding, index) {
  const {title, node, where, time, evidence, cure, command, check} = finding;
  return el("article.finding",
    el("h3", el("span.rank", String(index + 1)), title),
    facts([
      ["Where", maybeLink(node, where)],
      ["Time", asSentence(time)],
      ["Seen", evidence],
      ["Cure", cure],
      ["Measure", !check && (command ? commandBox(command) : "No rule can test this; it needs that change.")],
      ...(check ? checkFacts(check) : []),
    ]));
}

function unreportedItem({sentence, node, targets}) {
  const root = recording.nodes[node];
  return el("article.finding.unreported", el("p", sentence),
    facts([["Made in", root && [nodeLink(root), tierTag(root.compilation)]], ["Targets", targets]]));
}

export const findingsCard = () =>
  el("section.card.flush",
    el("header", el("h2", "What is worth changing")),
    recording.no_findings && el("p.finding", recording.no_findings),
    recording.findings.map(findingItem),
    recording.unreported && unreportedItem(recording.unreported));
