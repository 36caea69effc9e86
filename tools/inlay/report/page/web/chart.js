// A method's inline tree as an icicle chart: each call is a box below the box of its caller.
import {el, fill, keyHandler} from "./dom.js";
import {marks} from "./marks.js";
import {ancestorsOf, childrenOf, nodeWithId, subtreeOf} from "./recording.js";
import {STATES, abridged, counted, reasonOf, shortName, sizeHeading, stateOf} from "./words.js";

const CHART_ROW_PX = 28;
const THINNEST_BOX_PX = 4; // thinner neighbours share a box, so a chart never has more than a few thousand
const WIDEST_GROUP_PX = 60;
const SIGN_FITS_PX = 14;
const NAME_FITS_PX = 48;
const LETTER_PX = 7;

// The weight of each node with all that is below it.
function weighTree(root, weigh) {
  const weights = new Map();
  const add = (node, weight) => weights.set(node, (weights.get(node) || 0) + weight);
  for (const node of subtreeOf(root).reverse()) {
    add(node, weigh(node));
    if (node.parent) add(node.parent, weights.get(node));
  }
  return weights;
}

// A zoom is "15" for a call, or "15-40" for those two siblings and the ones between them.
const zoomParam = nodes =>
  (nodes.length > 1 ? `${nodes[0].id}-${nodes[nodes.length - 1].id}` : nodes[0].parent && nodes[0].id);

function zoomedNodes(root, param) {
  const [first, last = first] = String(param).split("-").map(nodeWithId);
  if (!first || first.root !== root || !first.parent || last.id < first.id) return [root];
  return childrenOf(first.parent).filter(node => node.id >= first.id && node.id <= last.id);
}

// Adds a box of {nodes, left, width} for each of the siblings, and for all below them. Sizes are in pixels.
function layOut(boxes, siblings, left, widthOf) {
  let group = null;
  for (const node of siblings) {
    const width = widthOf(node);
    if (width >= THINNEST_BOX_PX) {
      group = null;
      boxes.push({nodes: [node], left, width});
      layOut(boxes, childrenOf(node), left, widthOf);
    } else if (width > 0) {
      if (!group || group.width >= WIDEST_GROUP_PX) boxes.push(group = {nodes: [], left, width: 0});
      group.nodes.push(node);
      group.width += width;
    }
    left += width;
  }
}

function boxLabel(node, width) {
  const name = shortName(node.method);
  const text = (name.length + 4) * LETTER_PX <= width ? name : abridged(node.method.member);
  return [width >= SIGN_FITS_PX && el("i", STATES[stateOf(node)].sign), width >= NAME_FITS_PX && text];
}

const boxTitle = node =>
  [shortName(node.method), STATES[stateOf(node)].label, reasonOf(node),
    node.ilSize && `${sizeHeading("bytes")}: ${node.ilSize}`]
    .filter(Boolean).join("\n");

// `actions` has select(node, isStep) and zoom(param).
function boxElement({nodes, left, width, isAbove}, fullWidth, actions) {
  const [node] = nodes;
  const across = pixels => `${100 * pixels / fullWidth}%`;
  const style = {left: across(left), width: across(width), top: `${node.depth * CHART_ROW_PX}px`};
  const zoom = () => actions.zoom(zoomParam(nodes));
  const fit = width >= NAME_FITS_PX ? ".named" : width < THINNEST_BOX_PX ? ".sliver" : "";
  if (nodes.length > 1) {
    const title = `${counted(nodes.length, "small call")}. Click to zoom in.`;
    const state = nodes.every(other => stateOf(other) === stateOf(node)) ? stateOf(node) : "mixed";
    const label = width >= NAME_FITS_PX && `⋯ ${nodes.length}`;
    return el(`div.box.group.${state}${fit}`, {style, title, onclick: zoom}, label);
  }
  const onclick = isAbove ? zoom : () => actions.select(node, true);
  const selector = `div.box.${stateOf(node)}${isAbove ? ".above" : ""}${fit}`;
  return el(selector, {style, title: boxTitle(node), onclick, ondblclick: zoom}, boxLabel(node, width));
}

function chartKeys(state, actions) {
  const visible = nodes => nodes.filter(node => state.weights.get(node) > 0);
  const go = node => node && actions.select(node, false);
  const sideways = step => () => {
    const siblings = state.selected.parent ? visible(childrenOf(state.selected.parent)) : [];
    go(siblings[siblings.indexOf(state.selected) + step]);
  };
  return keyHandler({
    ArrowUp: () => go(state.selected.parent),
    ArrowDown: () => go(visible(childrenOf(state.selected))[0]),
    ArrowLeft: sideways(-1),
    ArrowRight: sideways(1),
    Enter: () => actions.zoom(zoomParam([state.selected])),
    Escape: () => actions.zoom(zoomParam([state.zoomed[0].parent || state.zoomed[0]])),
  });
}

function drawBoxes(element, state, actions) {
  const fullWidth = element.clientWidth;
  const total = state.zoomed.reduce((sum, node) => sum + state.weights.get(node), 0);
  state.boxes = ancestorsOf(state.zoomed[0]).map(node => ({nodes: [node], left: 0, width: fullWidth, isAbove: true}));
  if (total) layOut(state.boxes, state.zoomed, 0, node => fullWidth * state.weights.get(node) / total);
  for (const box of state.boxes) box.element = boxElement(box, fullWidth, actions);
  const rows = 1 + state.boxes.reduce((deepest, box) => Math.max(deepest, box.nodes[0].depth), 0);
  const style = {height: `${rows * CHART_ROW_PX}px`};
  fill(element, total
    ? el("div.boxes", {style}, state.boxes.map(box => box.element))
    : el("p.empty", "There is nothing to draw with these settings."));
}

export function makeChart(root, actions) {
  const state = {drawn: null, weights: null, zoomed: null, boxes: [], selected: root};
  const element = el("div.chart", {
    "tabindex": 0,
    "role": "application",
    "aria-label": "Chart of the inline tree. Arrow keys select a call, Enter zooms in and Escape zooms out.",
    "onkeydown": chartKeys(state, actions),
  });
  function update(selected, filter, width, zoom) {
    const wanted = [filter.key, width.key, zoom || "", element.clientWidth].join();
    if (state.drawn !== wanted) {
      state.drawn = wanted;
      state.weights = weighTree(root, node => (filter.passes(node) ? width.weigh(node) : 0));
      state.zoomed = zoomedNodes(root, zoom);
      drawBoxes(element, state, actions);
    }
    state.selected = selected;
    for (const box of state.boxes) {
      box.element.classList.toggle("selected", Boolean(selected.parent) && box.nodes.includes(selected));
      box.element.classList.toggle("marked", box.nodes.some(node => marks.has(node)));
    }
  }
  return {element, update};
}
