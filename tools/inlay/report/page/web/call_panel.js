// All that is known of the selected call, or of the method itself.
import {hottestFirst} from "./calls_view.js";
import {el} from "./dom.js";
import {compilationsOf, recording, sitesOf} from "./recording.js";
import {hrefOf, hrefOfNode} from "./route.js";
import {facts, markButtons, nameOf, nodeLink, signatureOf, siteLink, stateSign} from "./widgets.js";
import {
  STATES, assemblyNoun, counted, grouped, notesOn, percent, placeOf, shareOf, sizeHeading, stateOf, variantOf,
} from "./words.js";

const SITES_IN_THE_PANEL = 6;
const LINES_AROUND = 4;

const panelSection = (heading, ...content) => el("section", el("h3", heading), content);

function reasonSection(call) {
  const explanation = recording.explanations.get(call.cause);
  return call.cause && call.outcome !== "gone" && el(`section.because.${call.outcome}`,
    el("h3", call.cause),
    explanation && el("p", explanation.meaning, explanation.force && ` ${explanation.force}`),
    call.cause !== call.reason && el("p", "It was recorded as ", el("q", call.reason),
      call.cachedIn && [", after a refusal in ", el("code", call.cachedIn)], "."),
    explanation && explanation.cure && el("p", el("b", "Cure. "), explanation.cure));
}

// For the script that has no decision on a changed call.
function whyNoReason({root}) {
  const isPaired = recording.diff.methods.some(method => method.node === root.id && method.paired);
  return isPaired ? "inside a call that was not inlined" : "the script lacks this compilation";
}

function nodeFacts(node) {
  const {method, parent, compilation} = node;
  const rootLink = root =>
    el("a.tag", {href: hrefOfNode(root)}, recording.has.tiers ? variantOf(root.compilation) : "its own tree");
  const heat = `${percent(shareOf(node.samples))} of the run, ${counted(node.samples, "sample")}`;
  return facts([
    ["Before", node.change && (node.oldReason || whyNoReason(node))],
    ["Now", node.change && (node.newReason || whyNoReason(node))],
    ["Heat", node.samples && heat],
    [sizeHeading("size"), node.ilSize && counted(node.ilSize, "byte")],
    ["Code size", compilation && compilation.size !== null && counted(compilation.size, "byte")],
    [assemblyNoun(), compilation && compilation.assembly],
    ["Process", compilation && compilation.process],
    ["Called by", parent && [nodeLink(parent), node.offset && el("span.place", `offset ${node.offset}`)]],
    ["Guess", node.likelihood && `This was the target of ${node.likelihood}% of the profiled calls.`],
    ["Targets", node.targets],
    ["Defined at", placeOf(method)],
    ["Compiled", parent && compilationsOf(method).length && compilationsOf(method).map(rootLink)],
    ["Notes", node.traits && notesOn(node).map(sentence => el("div", sentence))],
  ]);
}

function sourceLines(node) {
  if (!recording.sources) return el("p.note", "To see the source, make the page with ", el("code", "--source"), ".");
  // The lines are those of the new program, so the numbers of the old one would point at the wrong ones.
  const isOld = node.outcome === "gone" || node.root.compilation.old;
  const lines = (!isOld && recording.sources.get(node.file)) || [];
  const near = lines.filter(([line]) => Math.abs(line - node.line) <= LINES_AROUND);
  if (!near.length) return el("p.note", "The page does not have these lines.");
  const margin = Math.min(...near.filter(([, , text]) => text).map(([, indentation]) => indentation));
  const row = ([line, indentation, text]) =>
    el(line === node.line ? "mark" : "span",
      el("i", String(line)), text && " ".repeat(indentation - margin) + text, "\n");
  return el(`pre.source.${node.parent ? stateOf(node) : "inlined"}`, {tabindex: 0}, el("code", near.map(row)));
}

function sitesSection(node) {
  const sites = sitesOf(node.method);
  const others = hottestFirst(sites.filter(site => site !== node));
  const inlined = sites.filter(site => site.outcome === "inlined").length;
  const gone = sites.filter(site => site.outcome === "gone").length;
  const summary = [
    gone < sites.length && `Inlined at ${grouped(inlined)} of ${counted(sites.length - gone, "site")}`,
    gone > 0 && `${counted(gone, "site")} only in the old script`,
  ].filter(Boolean).join("; ");
  return others.length > 0 && panelSection(node.parent ? "Other sites" : "Called from",
    others.slice(0, SITES_IN_THE_PANEL).map(siteLink),
    el("p.note", el("a", {href: hrefOf("calls", {callee: node.id})}, summary)));
}

export const callPanel = node => [
  el("header",
    el("div.toolbar", el("span.state", stateSign(stateOf(node)), STATES[stateOf(node)].label), markButtons(node)),
    el("h2", nameOf(node.method)),
    node.parent && signatureOf(node.method)),
  reasonSection(node),
  nodeFacts(node),
  node.file && panelSection(el("span", {title: node.file}, placeOf(node)), sourceLines(node)),
  sitesSection(node),
];
