// A tree as a chart in which each node is a box below the box of its parent. It zooms, and takes the arrow keys.
// A node has an id, a parent and a depth.
import {el, fill, keyHandler} from "./dom.js";
import {ancestorsOf} from "./recording.js";
import {route} from "./route.js";
import {counted} from "./words.js";

const CHART_ROW_PX = 28;
const SPARE_LEVELS = 4;
const THINNEST_BOX_PX = 4; // thinner neighbours share a box, so a chart never has more than a few thousand
const WIDEST_GROUP_PX = 60;
const KEYED_GROUP_NODES = 50; // if so many fill the narrowest chart, the widest of them has a box of its own
const SIGN_FITS_PX = 14;
const NAME_FITS_PX = 48;
const LETTER_PX = 7;

// ---- Zooming ----

// A zoom is "15" for a node, or "15-40" for those two siblings and the ones between them.
const zoomParam = nodes =>
  (nodes.length > 1 ? `${nodes[0].id}-${nodes[nodes.length - 1].id}` : nodes[0].parent && nodes[0].id);

function zoomedNodes({root, nodeWithId, childrenOf}, param) {
  const [first, last = first] = String(param).split("-").map(nodeWithId);
  if (!first || !first.parent || ancestorsOf(first)[0] !== root || last.parent !== first.parent) return [root];
  const siblings = childrenOf(first.parent);
  const nodes = siblings.slice(siblings.indexOf(first), siblings.indexOf(last) + 1);
  return nodes.length ? nodes : [root];
}

const isInZoom = (zoomed, node) =>
  ancestorsOf(zoomed[0]).includes(node) || [...ancestorsOf(node), node].some(it => zoomed.includes(it));

const boxOf = (chart, node) => chart.boxes.find(box => box.nodes.length === 1 && box.nodes[0] === node);

// The selection never stays on a node that is left without a box.
function zoomTo(chart, nodes, wanted = chart.selected) {
  const zoom = zoomParam(nodes);
  chart.tree.go(isInZoom(nodes, wanted) ? wanted : nodes[0].parent || nodes[0], zoom, true);
  const drawn = [...ancestorsOf(chart.selected), chart.selected].reverse().find(node => boxOf(chart, node));
  if (drawn && drawn !== chart.selected) chart.tree.go(drawn, zoom, false);
}

// ---- Drawing ----

// Adds a box of {nodes, left, width} for each of the siblings, and for all below them. Sizes are in pixels.
function layOut(chart, siblings, left, widthOf) {
  let group = null;
  for (const node of siblings) {
    const width = widthOf(node);
    if (width >= THINNEST_BOX_PX) {
      group = null;
      chart.boxes.push({nodes: [node], left, width});
      layOut(chart, chart.tree.childrenOf(node), left, widthOf);
    } else if (width > 0) {
      if (!group || group.width >= WIDEST_GROUP_PX) chart.boxes.push(group = {nodes: [], left, width: 0});
      group.nodes.push(node);
      group.width += width;
    }
    left += width;
  }
}

// A first click may redraw the chart, so a second one counts only if it is on the same box.
function clickBox(chart, box, event) {
  const isRepeat = event.detail > 1;
  if (isRepeat && chart.clicked !== box) return;
  chart.clicked = isRepeat ? null : box;
  if (isRepeat || box.isAbove || box.nodes.length > 1) {
    zoomTo(chart, box.nodes);
  } else {
    chart.tree.go(box.nodes[0], route.params.zoom, true);
    if (chart.tree.onPick) chart.tree.onPick();
  }
}

function boxContent({sign, names, figure}, width) {
  if (width < NAME_FITS_PX) return sign && width >= SIGN_FITS_PX && el("i", sign);
  const fits = text => (text.length + figure.length + 4) * LETTER_PX <= width;
  const text = names.find(fits) || names[names.length - 1];
  return [el("i", sign), text, figure && fits(text) && el("small", figure)];
}

function boxElement(chart, box) {
  const {nodes, left, width, isAbove} = box;
  const {classOf, titleOf, labelOf} = chart.look;
  const across = pixels => `${100 * pixels / chart.fullWidth}%`;
  const style = {left: across(left), width: across(width), top: `${nodes[0].depth * CHART_ROW_PX}px`};
  const onclick = event => clickBox(chart, box, event);
  const fit = width >= NAME_FITS_PX ? ".named" : width < THINNEST_BOX_PX ? ".sliver" : "";
  if (nodes.length > 1) {
    const title = `${counted(nodes.length, "small call")}. Click to zoom in.`;
    const look = nodes.every(other => classOf(other) === classOf(nodes[0])) ? classOf(nodes[0]) : "mixed";
    return el(`div.box.group.${look}${fit}`, {style, title, onclick}, width >= NAME_FITS_PX && `⋯ ${nodes.length}`);
  }
  const selector = `div.box.${classOf(nodes[0])}${isAbove ? ".above" : ""}${fit}`;
  return el(selector, {style, title: titleOf(nodes[0]), onclick}, boxContent(labelOf(nodes[0]), width));
}

function placeBoxes(chart) {
  const {element, zoomed, look: {weightOf}} = chart;
  const fullWidth = element.clientWidth;
  const total = zoomed.reduce((sum, node) => sum + weightOf(node), 0);
  chart.boxes = ancestorsOf(zoomed[0]).map(node => ({nodes: [node], left: 0, width: fullWidth, isAbove: true}));
  if (total) layOut(chart, zoomed, 0, node => fullWidth * weightOf(node) / total);
  const rows = 1 + chart.boxes.reduce((deepest, box) => Math.max(deepest, box.nodes[0].depth), 0);
  Object.assign(chart, {fullWidth, sheet: el("div.boxes", {style: {height: `${rows * CHART_ROW_PX}px`}})});
  fill(element, total ? chart.sheet : el("p.empty", "There is nothing to draw with these settings."));
  element.scrollTop = (zoomed[0].depth - 2) * CHART_ROW_PX;
}

// Stacks can be hundreds of frames deep, so a box gets its element only when it comes near the window.
function drawBoxes(chart) {
  const {element, selected, look} = chart;
  const deepest = Math.max((element.scrollTop + element.clientHeight) / CHART_ROW_PX + SPARE_LEVELS, selected.depth);
  for (const box of chart.boxes) {
    if (!box.element && box.nodes[0].depth > deepest) continue;
    box.element = box.element || chart.sheet.appendChild(boxElement(chart, box));
    box.element.classList.toggle("selected", Boolean(selected.parent) && box.nodes.includes(selected));
    box.element.classList.toggle("marked", box.nodes.some(look.isMarked));
  }
}

// ---- Keys ----

// The keys move among the boxes that are drawn, and zoom into one that several nodes share.
function chartKeys(chart) {
  const below = node => chart.boxes.filter(box => box.nodes[0].parent === node);
  const move = choose => () => {
    const current = chart.boxes.find(box => box.nodes.includes(chart.selected));
    const box = current ? choose(current) : chart.boxes[0];
    if (box && box.nodes.length > 1) {
      const nodes = box.nodes.slice(0, KEYED_GROUP_NODES);
      const {weightOf} = chart.look;
      zoomTo(chart, nodes, nodes.reduce((widest, node) => (weightOf(node) > weightOf(widest) ? node : widest)));
    } else if (box) {
      chart.tree.go(box.nodes[0], route.params.zoom, false);
    }
    const arrived = boxOf(chart, chart.selected);
    if (arrived) arrived.element.scrollIntoView({block: "nearest"});
  };
  const sideways = step => move(current => {
    const siblings = below(chart.selected.parent);
    return siblings[siblings.indexOf(current) + step];
  });
  return keyHandler({
    ArrowUp: move(() => boxOf(chart, chart.selected.parent)),
    ArrowDown: move(() => below(chart.selected)[0]),
    ArrowLeft: sideways(-1),
    ArrowRight: sideways(1),
    Enter: () => zoomTo(chart, [chart.selected]),
    Escape: () => zoomTo(chart, [chart.zoomed[0].parent || chart.zoomed[0]]),
  });
}

function updateChart(chart, selected, look) {
  const wanted = [look.key, route.params.zoom || "", chart.element.clientWidth].join();
  Object.assign(chart, {selected, look});
  if (chart.drawn !== wanted) {
    chart.drawn = wanted;
    chart.zoomed = zoomedNodes(chart.tree, route.params.zoom);
    placeBoxes(chart);
  }
  drawBoxes(chart);
}

// `tree` has label, root, nodeWithId, childrenOf and go(node, zoom, isStep), which must call update. It may have
// onPick, which follows a click that selects. A `look` has weightOf, classOf, titleOf, labelOf and isMarked, and a
// key that changes when any of the first four does. A label is {sign, names, figure}, the longest name first.
export function makeIcicle(tree) {
  const chart = {tree, look: null, drawn: null, zoomed: [tree.root], boxes: [], selected: tree.root, clicked: null};
  chart.element = el("div.chart", {
    "tabindex": 0,
    "role": "application",
    "aria-label": `${tree.label}. Arrow keys select a box, Enter zooms in and Escape zooms out.`,
    "onscroll": () => drawBoxes(chart),
    "onkeydown": chartKeys(chart),
  });
  const button = (id, label, node) => el("button", {
    id,
    onclick() {
      chart.element.focus({preventScroll: true});
      zoomTo(chart, [node()]);
    },
  }, label);
  const zoomIn = button("zoom-in", "Zoom in", () => chart.selected);
  const reset = button("zoom-reset", "Reset", () => tree.root);
  return {
    element: chart.element,
    buttons: el("span.toolbar.last", zoomIn, reset),
    zoomToShow: node => (isInZoom(chart.zoomed, node) ? route.params.zoom : null),
    update(selected, look) {
      updateChart(chart, selected, look);
      zoomIn.disabled = !selected.parent;
      reset.disabled = !route.params.zoom;
    },
  };
}
