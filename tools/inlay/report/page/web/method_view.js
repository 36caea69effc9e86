// One compilation of a method: its chart, its tree, and the panel of the selected call.
import {callPanel} from "./call_panel.js";
import {WIDTHS, makeChart} from "./chart.js";
import {el, fill, keyHandler} from "./dom.js";
import {toggleMark} from "./marks.js";
import {compilationsOf, hasChildren, nodeWithId, recording, subtreeOf} from "./recording.js";
import {advanceRoute, amendRoute, hrefOfNode, route} from "./route.js";
import {TREE_FILTERS, makeTree} from "./tree.js";
import {choice, nameOf, stateSign} from "./widgets.js";
import {STATES, counted, grouped, percent, shareOf, shortName, stateOf} from "./words.js";

function tierLinks(root) {
  const link = other => {
    const {variant, process, old, inlines} = other.compilation;
    return el("a", {"href": hrefOfNode(other), "aria-current": other === root && "page"},
      el("b", variant === "any" ? "tier not stated" : variant),
      el("span", [process, old ? "only in the old script" : counted(inlines, "inline")].filter(Boolean).join(" · ")));
  };
  return el("nav.tiers", {"aria-label": "Compilations of this method"}, compilationsOf(root.method).map(link));
}

function methodHeader(root) {
  const {size, inlines, failures, old} = root.compilation;
  const figure = (value, label) => el("span", el("b", value), ` ${label}`);
  return el("header.method",
    el("div.title", el("h1", nameOf(root.method)), el("code.signature", root.method.name),
      el("p.figures",
        root.samples > 0 && figure(percent(shareOf(root.samples)), "of the run"),
        size !== null && figure(grouped(size), "bytes of code"),
        !old && [figure(grouped(inlines), "inlined"), figure(grouped(failures), "not inlined")])),
    tierLinks(root));
}

function legend(root) {
  const present = new Set(subtreeOf(root).slice(1).map(stateOf));
  return el("span.legend",
    Object.keys(STATES).filter(state => present.has(state)).map(state => el("span", stateSign(state), STATES[state].label)));
}

// A switch for a parameter of the URL. The first of the offered keys is the default.
function routeSwitch(param, label, table, offered) {
  const value = () => (offered.includes(route.params[param]) ? route.params[param] : offered[0]);
  const options = offered.map(key => [key, table.get(key).label]);
  const element = choice(param, label, options, value(), key => advanceRoute({[param]: key}));
  const update = () => (element.querySelector(`[value=${value()}]`).checked = true);
  return {element: [el("span.note", label), element], value, update};
}

function selectedIn(root) {
  const call = nodeWithId(route.params.call);
  return call && call.root === root ? call : root;
}

const selectNode = (node, isStep) => (isStep ? advanceRoute : amendRoute)({call: node.parent && node.id});
const zoomTo = param => advanceRoute({zoom: param});
const toolButton = (id, label, onclick) => el("button", {id, type: "button", onclick}, label);

function chartCard(root) {
  const chart = makeChart(root, {select: selectNode, zoom: zoomTo});
  const isSampled = subtreeOf(root).some(node => node.samples);
  const width = routeSwitch("width", "Width", WIDTHS, [...WIDTHS.keys()].filter(key => key !== "heat" || isSampled));
  const zoomIn = toolButton("zoom-in", "Zoom in", () => zoomTo(selectedIn(root).id));
  const reset = toolButton("zoom-reset", "Reset", () => zoomTo(null));
  return {
    element: el("section.card", el("div.toolbar", legend(root), width.element, zoomIn, reset), chart.element),
    update(selected) {
      width.update();
      zoomIn.disabled = !selected.parent;
      reset.disabled = !route.params.zoom;
      chart.update(selected, width.value(), route.params.zoom);
    },
  };
}

function treeCard(root) {
  const tree = makeTree(root, selectNode);
  const offered = [...TREE_FILTERS.keys()].filter(key => key !== "changed" || recording.diff);
  const filter = routeSwitch("show", "Show", TREE_FILTERS, offered);
  const keys = el("span.legend.keys.wide-only",
    [["↑↓", "select"], ["←→", "fold"], ["F", "force"], ["V", "veto"]].map(([key, effect]) => el("span", el("kbd", key), effect)));
  return {
    element: el("section.card.flush",
      el("div.toolbar", keys, filter.element,
        toolButton("fold", "Fold all", () => tree.foldAll(true)), toolButton("unfold", "Unfold all", () => tree.foldAll(false))),
      tree.element),
    update(selected) {
      filter.update();
      tree.update(selected, filter.value());
    },
  };
}

function noCalls({compilation}) {
  return el("p.card.empty", compilation.optimised
    ? "The script lists no calls in this compilation."
    : "This compilation was not optimised, so nothing was considered for inlining.");
}

export function methodView() {
  const node = nodeWithId(route.params.root);
  if (!node) return {title: "No such method", element: el("p.empty", "This page has no such method."), update() {}};
  const {root} = node;
  const cards = hasChildren(root) ? [chartCard(root), treeCard(root)] : [];
  const panel = el("aside.card.panel", {"aria-label": "The selected call"});
  const mark = verdict => () => toggleMark(selectedIn(root), verdict);
  const onkeydown = keyHandler({f: mark("force"), F: mark("force"), v: mark("veto"), V: mark("veto")});
  const hasChanges = subtreeOf(root).some(call => call.change);
  const updateCards = () => cards.forEach(part => part.update(selectedIn(root)));
  return {
    title: shortName(root.method),
    element: el(hasChanges ? "div.has-changes" : "div", {onkeydown}, methodHeader(root),
      el("div.columns", el("div.stack", cards.length ? cards.map(part => part.element) : noCalls(root)), panel)),
    resize: updateCards,
    update() {
      updateCards();
      fill(panel, callPanel(selectedIn(root)));
    },
  };
}
