// One compilation of a method: its chart, its tree, and the panel of the selected call.
import {callPanel} from "./call_panel.js";
import {makeChart} from "./chart.js";
import {el, fill, keyHandler} from "./dom.js";
import {toggleMark} from "./marks.js";
import {compilationsOf, hasChildren, nodeWithId, recording, subtreeOf} from "./recording.js";
import {advanceRoute, amendRoute, hrefOfNode, route} from "./route.js";
import {makeTree} from "./tree.js";
import {choice, nameOf, signatureOf, stateSign} from "./widgets.js";
import {
  STATES, counted, grouped, percent, shareOf, shortName, sizeHeading, stateOf, variantOf,
} from "./words.js";

const UNKNOWN_IL_SIZE = 8;

// A width is offered if it is known for some node.
const WIDTHS = [
  {
    key: "il",
    get label() { return sizeHeading("size"); },
    isKnown: node => node.ilSize,
    weigh: node => node.ilSize || UNKNOWN_IL_SIZE,
  },
  {key: "heat", label: "Heat", isKnown: node => node.samples, weigh: node => node.samples},
  {key: "calls", label: "Calls", isKnown: () => true, weigh: () => 1},
];

const FILTERS = [
  {key: "all", label: "All", passes: () => true},
  {key: "refused", label: "Not inlined", passes: node => node.outcome === "refused"},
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
        root.samples > 0 && figure(percent(shareOf(root.samples)), "of the run"),
        size !== null && figure(grouped(size), "bytes of code"),
        !old && [figure(grouped(inlines), "inlined"), figure(grouped(failures), "not inlined")])),
    tierLinks(root));
}

function legend(root) {
  const present = new Set(subtreeOf(root).slice(1).map(stateOf));
  return el("span.legend",
    Object.entries(STATES).map(([state, {label}]) => present.has(state) && el("span", stateSign(state), label)));
}

// A switch for a parameter of the URL. The first option is the default.
function routeSwitch(param, label, options) {
  const value = () => options.find(option => option.key === route.params[param]) || options[0];
  const pairs = options.map(option => [option.key, option.label]);
  const element = choice(param, label, pairs, value().key, key => advanceRoute({[param]: key}));
  const update = () => (element.querySelector(`[value=${value().key}]`).checked = true);
  return {element: options.length > 1 && el("span.toolbar", el("span.note", label), element), value, update};
}

function selectedIn(root) {
  const call = nodeWithId(route.params.call);
  return call && call.root === root ? call : root;
}

const selectNode = (node, isStep) => (isStep ? advanceRoute : amendRoute)({call: node.parent && node.id});
const zoomTo = param => advanceRoute({zoom: param});
const toolButton = (id, label, onclick) => el("button", {id, onclick}, label);

function chartCard(root, filter) {
  const chart = makeChart(root, {select: selectNode, zoom: zoomTo});
  const width = routeSwitch("width", "Width", WIDTHS.filter(({isKnown}) => subtreeOf(root).some(isKnown)));
  const zoomIn = toolButton("zoom-in", "Zoom in", () => zoomTo(selectedIn(root).id));
  const reset = toolButton("zoom-reset", "Reset", () => zoomTo(null));
  return {
    element: el("section.card",
      el("div.toolbar.spread", filter.element, width.element, el("span.toolbar.last", zoomIn, reset)), chart.element),
    update(selected) {
      filter.update();
      width.update();
      zoomIn.disabled = !selected.parent;
      reset.disabled = !route.params.zoom;
      chart.update(selected, filter.value(), width.value(), route.params.zoom);
    },
  };
}

function treeCard(root, filter) {
  const tree = makeTree(root, selectNode);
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
  return [chartCard(root, filter), treeCard(root, filter)];
}

const keyHints = () =>
  el("p.legend.wide-only", KEY_HINTS.map(([key, effect]) => el("span", el("kbd", key), effect)));

function noCalls({compilation}) {
  return el("p.card.empty", compilation.optimised
    ? "The script lists no calls in this compilation."
    : "This compilation was not optimised, so nothing was considered for inlining.");
}

export function methodView() {
  const node = nodeWithId(route.params.root);
  if (!node) return {title: "No such method", element: el("p.empty", "This page has no such method."), update() {}};
  const {root} = node;
  const cards = hasChildren(root) ? pictureCards(root) : [];
  const panel = el("aside.card.panel", {"aria-label": "The selected call"});
  const mark = verdict => () => toggleMark(selectedIn(root), verdict);
  const onkeydown = keyHandler({f: mark("force"), F: mark("force"), v: mark("veto"), V: mark("veto")});
  const pictures = cards.length ? [cards.map(part => part.element), keyHints()] : noCalls(root);
  const hasChanges = subtreeOf(root).some(call => call.change);
  const updateCards = () => cards.forEach(part => part.update(selectedIn(root)));
  return {
    title: shortName(root.method),
    element: el(hasChanges ? "div.has-changes" : "div", methodHeader(root),
      el("div.columns", el("div.stack", pictures), panel)),
    onkeydown,
    resize: updateCards,
    update() {
      updateCards();
      fill(panel, callPanel(selectedIn(root)));
    },
  };
}
