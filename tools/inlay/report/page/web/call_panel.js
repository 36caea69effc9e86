// All that is known of the selected call, or of the method itself.
import {sourceAround} from "./code_view.js";
import {el} from "./dom.js";
import {cautionsFor} from "./experiment_view.js";
import {markOn} from "./marks.js";
import {compilationsOf, recording, sitesOf} from "./recording.js";
import {hrefOf, hrefOfNode} from "./route.js";
import {judgedMarks} from "./rules.js";
import {facts, markButtons, nameOf, nodeLink, signatureOf, siteLink, stateSign, timeChangeTag} from "./widgets.js";
import {
  STATES, assemblyNoun, counted, grouped, notesOn, percentOf, placeOf, sharedTimeNote, sizeHeading, stateOf, variantOf,
} from "./words.js";

const SITES_IN_THE_PANEL = 6;

const panelSection = (heading, ...content) => el("section", el("h3", heading), content);

function reasonSection(call) {
  return call.cause && call.outcome !== "gone" && el(`section.because.${call.outcome}`,
    el("h3", call.cause),
    call.meaning && el("p", call.meaning, call.force && ` ${call.force}`),
    call.cause !== call.reason && el("p", "It was recorded as ", el("q", call.reason),
      call.cachedIn && [", after a refusal in ", el("code", call.cachedIn)], "."),
    call.cure && el("p", el("b", "Cure. "), call.cure));
}

const markCautions = node =>
  markOn(node) && judgedMarks().filter(mark => mark.call === markOn(node).call).map(cautionsFor);

function timeFacts(node) {
  const share = samples => samples > 0 && `${percentOf(samples)} of the run, ${counted(samples, "sample")}`;
  if (!recording.has.stacks) return [["Heat", share(node.samples)]];
  return [
    ["Own time", share(node.own)],
    ["Shared time", node.shared && [share(node.shared), el("div.note", sharedTimeNote())]],
    ["Total time", share(node.total)],
    ["Change", timeChangeTag(node.timeChange, node.trend)],
  ];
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
  return facts([
    ["Before", node.change && (node.oldReason || whyNoReason(node))],
    ["Now", node.change && (node.newReason || whyNoReason(node))],
    ...timeFacts(node),
    [sizeHeading("size"), node.ilSize && counted(node.ilSize, "byte")],
    ["Code size", compilation && compilation.size !== null && counted(compilation.size, "byte")],
    [assemblyNoun(), compilation && compilation.assembly],
    ["Process", compilation && compilation.process],
    ["Called by", parent && [nodeLink(parent), node.offset && el("span.place", `offset ${node.offset}`)]],
    ["Guess", node.likelihood && `This was the target of ${node.likelihood}% of the profiled calls.`],
    ["Targets", node.targets],
    ["Defined at", placeOf(method)],
    ["Compiled", parent && compilationsOf(method).length && compilationsOf(method).map(rootLink)],
    ["Notes", node.traits.length && notesOn(node).map(sentence => el("div", sentence))],
  ]);
}

function sitesSection(node) {
  const sites = sitesOf(node.method);
  const others = sites.filter(site => site !== node).sort((a, b) => b.samples - a.samples);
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
  markCautions(node),
  reasonSection(node),
  nodeFacts(node),
  node.file && panelSection(el("span", {title: node.file}, placeOf(node)), sourceAround(node)),
  sitesSection(node),
];
