// One compilation of a method: its chart, its tree, and the panel of the selected call.
import {callPanel} from "./call_panel.js";
import {chartColours, chartWidths, makeChart} from "./chart.js";
import {codeCard} from "./code_view.js";
import {el, fill, keyHandler} from "./dom.js";
import {toggleMark} from "./marks.js";
import {compilationsOf, hasChildren, nodeWithId, recording, subtreeOf} from "./recording.js";
import {advanceRoute, amendRoute, hrefOfNode, route} from "./route.js";
import {makeTree} from "./tree.js";
import {filterNote, keyHints, nameOf, routeSwitch, signatureOf, stateSign, trendLegend} from "./widgets.js";
import {STATES, counted, grouped, percentOf, stateOf, variantOf} from "./words.js";

const FILTERS = [
  {key: "all", label: "All", passes: () => true},
  {key: "refused", label: "Not inlined", passes: node => ["refused", "missed"].includes(node.outcome)},
  {key: "changed", label: "Changed", passes: node => node.change},
];

const KEY_HINTS = [["↑ ↓", "select"], ["← →", "fold"], ["F", "force"], ["V", "veto"], ["/", "search"]];

function tierLinks(root) {
  const link = other => {
    const {process, old, inlines} = other.compilation;
    return el("a", {"href": hrefOfNode(other), "aria-current": other === root && "page"},
      el("b", variantOf(other.compilation)),
      el("span", [process, old ? "only in the old script" : counted(inlines, "inline")].filter(Boolean).join(" · ")));
  };
  const all = compilationsOf(root.method);
  return (all.length > 1 || root.compilation.variant !== "any" || root.compilation.old) &&
    el("nav.tiers", {"aria-label": "Compilations of this method"}, all.map(link));
}

function methodHeader(root) {
  const {size, inlines, failures, old} = root.compilation;
  const figure = (value, label) => el("span", el("b", value), ` ${label}`);
  return el("header.method",
    el("div.title", el("h1", nameOf(root.method)), signatureOf(root.method),
      el("p.figures",
        root.samples > 0 && figure(percentOf(root.samples), "of the run, with its inlines"),
        size !== null && figure(grouped(size), "bytes of code"),
        !old && [figure(grouped(inlines), "inlined"), figure(grouped(failures), "not inlined")]),
      recording.filters && el("p.note", filterNote())),
    tierLinks(root));
}

function legend(root) {
  const present = new Set(subtreeOf(root).slice(1).map(stateOf));
  return el("span.legend",
    Object.entries(STATES).map(([state, {label}]) => present.has(state) && el("span", stateSign(state), label)));
}

// The node that the URL names, or undefined.
export function selectedNode() {
  const [node, call] = [route.params.root, route.params.call].map(nodeWithId);
  return node && (call && call.root === node.root ? call : node.root);
}

// In a narrow window, the panel is below the tree.
function revealPanel() {
  const panel = document.querySelector(".panel");
  if (getComputedStyle(panel).position !== "sticky") panel.querySelector("header").scrollIntoView({block: "center"});
}

// A click is a step for Back, and a key is not.
function selectNode(node, isClick, zoom) {
  (isClick ? advanceRoute : amendRoute)({call: node.parent && node.id, zoom});
  if (isClick) revealPanel();
}

const toolButton = (id, label, onclick) => el("button", {id, onclick}, label);

function chartCard(root, chart, filter) {
  const width = routeSwitch("width", "Width", chartWidths(root));
  const colour = routeSwitch("colour", "Colour", chartColours(root));
  const trends = trendLegend();
  return {
    element: el("section.card",
      el("div.toolbar.spread", filter.element, width.element, colour.element, chart.buttons), chart.element, trends),
    update(selected) {
      for (const control of [filter, width, colour]) control.update();
      trends.hidden = colour.value().key !== "time";
      chart.update(selected, {filter: filter.value(), width: width.value(), colour: colour.value()});
    },
  };
}

function treeCard(root, chart, filter) {
  const tree = makeTree(root, (node, isClick) => selectNode(node, isClick, chart.zoomToShow(node)));
  const folding = el("span.toolbar.last",
    toolButton("fold", "Fold all", () => tree.foldAll(true)),
    toolButton("unfold", "Unfold all", () => tree.foldAll(false)));
  return {
    element: el("section.card.flush", el("div.toolbar", legend(root), folding), tree.element),
    update: selected => tree.update(selected, filter.value()),
  };
}

function pictureCards(root) {
  const filter = routeSwitch("show", "Show", FILTERS.filter(({key}) => key !== "changed" || recording.diff));
  const chart = makeChart(root, (node, zoom, isStep) =>
    (isStep ? advanceRoute : amendRoute)({call: node.parent && node.id, zoom}), revealPanel);
  return [chartCard(root, chart, filter), treeCard(root, chart, filter)];
}

function noCalls({compilation}) {
  if (compilation.inlines + compilation.failures) return el("p.card.empty", "None of its calls passes the filters.");
  return el("p.card.empty", compilation.optimised
    ? "The script lists no calls in this compilation."
    : "This compilation was not optimised, so nothing was considered for inlining.");
}

export function methodView() {
  if (!selectedNode()) {
    return {title: "No such method", element: el("p.empty", "This page has no such method."), update() {}};
  }
  const {root} = selectedNode();
  const cards = hasChildren(root) ? pictureCards(root) : [];
  const code = codeCard(root);
  const panel = el("aside.card.panel", {"aria-label": "The selected call"});
  const mark = verdict => () => toggleMark(selectedNode(), verdict);
  const pictures = cards.length ? [cards.map(part => part.element), keyHints(KEY_HINTS)] : noCalls(root);
  const hasChanges = subtreeOf(root).some(call => call.change);
  const updateCards = () => cards.forEach(part => part.update(selectedNode()));
  return {
    title: root.method.label,
    element: el(hasChanges ? "div.has-changes" : "div", methodHeader(root),
      el("div.columns.of-method", el("div.stack", pictures), panel, code.element)),
    onkeydown: keyHandler({f: mark("force"), F: mark("force"), v: mark("veto"), V: mark("veto")}),
    resize: updateCards,
    arrive: () => selectedNode().parent && revealPanel(),
    update() {
      updateCards();
      code.update(selectedNode());
      fill(panel, callPanel(selectedNode()));
    },
  };
}
