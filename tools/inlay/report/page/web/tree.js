// A method's inline tree as rows that fold. Only the rows in sight exist, so thousands of calls scroll smoothly.
import {el, fill, keyHandler} from "./dom.js";
import {ancestorsOf, hasChildren, recording, subtreeOf} from "./recording.js";
import {heatTag, markTag, nameOf, stateSign} from "./widgets.js";
import {grouped, percentOf, reasonOf, sharedTimeNote, sizeHeading, stateOf} from "./words.js";

const TREE_ROW_PX = 30;
const INDENT_PX = 16;
const CLEAR_INDENT_PX = 12; // with less, each row also says how deep it is
const INDENTED_PART = 0.3; // of the tree's width, at the deepest level
const SPARE_ROWS = 8;
const ROWS_IN_A_PAGE = 10;

// The nodes that pass, with those that lead to them.
function passingNodes(root, passes) {
  const kept = new Set([root]);
  for (const node of subtreeOf(root).reverse()) {
    if (kept.has(node) || passes(node)) kept.add(node).add(node.parent);
  }
  return kept;
}

function unfoldedRows({root, kept, folded}) {
  const rows = [];
  for (let id = root.id; id < root.end;) {
    const node = recording.nodes[id];
    if (kept.has(node)) rows.push(node);
    id = kept.has(node) && !folded.has(node) ? id + 1 : node.end;
  }
  return rows;
}

const timeCells = node => [
  el("span.number.own", heatTag(node.own),
    node.shared > 0 && el("span.faint", {title: sharedTimeNote()}, ` +${percentOf(node.shared)}?`)),
  recording.has.stacks && el("span.number.wide-only", node.total > 0 && percentOf(node.total)),
];

function rowElement(tree, node, index) {
  const next = tree.rows[index + 1];
  const isFolded = tree.folded.has(node);
  const canFold = isFolded || Boolean(next && next.parent === node);
  const toggle = event => {
    event.stopPropagation();
    foldNodes(tree, [node], !isFolded);
  };
  return el(`div.row.${stateOf(node)}`, {
    "id": `row-${node.id}`,
    "role": "treeitem",
    "aria-level": node.depth + 1,
    "aria-selected": String(node === tree.selected),
    "aria-expanded": canFold && String(!isFolded),
    "style": {top: `${index * TREE_ROW_PX}px`},
    "onclick": () => tree.select(node, true),
  },
  el("span.call",
    el("span.indent", {style: {width: `${node.depth * tree.indent}px`, backgroundSize: `${tree.indent}px 100%`}}),
    tree.indent < CLEAR_INDENT_PX && el("span.level", {title: "Depth"}, node.depth > 0 && String(node.depth)),
    el("span.fold", canFold ? {onclick: toggle} : {}),
    stateSign(stateOf(node)), nameOf(node.method), markTag(node),
    node.likelihood && el("span.tag", `${node.likelihood}% guess`)),
  el("span.why", {title: reasonOf(node)}, reasonOf(node)),
  recording.has.ilSizes && el("span.number.size", node.ilSize > 0 && grouped(node.ilSize)),
  recording.heat.all > 0 && timeCells(node));
}

function drawRows(tree) {
  const {element, rows} = tree;
  const first = Math.max(0, Math.floor(element.scrollTop / TREE_ROW_PX) - SPARE_ROWS);
  const count = Math.ceil(element.clientHeight / TREE_ROW_PX) + 2 * SPARE_ROWS;
  tree.indent = Math.min(INDENT_PX, INDENTED_PART * element.clientWidth / tree.deepest);
  fill(tree.sheet, rows.slice(first, first + count).map((node, i) => rowElement(tree, node, first + i)));
  element.setAttribute("aria-activedescendant", `row-${tree.selected.id}`);
}

function listRows(tree) {
  tree.rows = unfoldedRows(tree);
  tree.sheet.style.height = `${tree.rows.length * TREE_ROW_PX}px`;
}

function foldNodes(tree, nodes, shouldFold) {
  for (const node of nodes.filter(hasChildren)) tree.folded[shouldFold ? "add" : "delete"](node);
  listRows(tree);
  drawRows(tree);
  const hider = ancestorsOf(tree.selected).find(above => tree.folded.has(above));
  if (hider) tree.select(hider, false);
}

// A row that is far away comes to the middle, so that what is around it shows too.
function scrollToSelected({element, rows, selected}) {
  const top = rows.indexOf(selected) * TREE_ROW_PX;
  const nearest = Math.min(top, Math.max(element.scrollTop, top + TREE_ROW_PX - element.clientHeight));
  const isFar = Math.abs(nearest - element.scrollTop) > TREE_ROW_PX;
  element.scrollTop = isFar ? top - Math.floor(element.clientHeight / 2 / TREE_ROW_PX) * TREE_ROW_PX : nearest;
}

// The tree may reach past the edge of the window, so the window must follow too.
function treeKeys(tree) {
  const go = node => {
    tree.select(node, false);
    scrollToSelected(tree);
    drawRows(tree);
    document.getElementById(`row-${node.id}`).scrollIntoView({block: "nearest"});
  };
  const move = step => () => {
    const index = Math.max(0, Math.min(tree.rows.indexOf(tree.selected) + step, tree.rows.length - 1));
    go(tree.rows[index]);
  };
  const isOpen = () => hasChildren(tree.selected) && !tree.folded.has(tree.selected);
  return keyHandler({
    ArrowDown: move(1),
    ArrowUp: move(-1),
    PageDown: move(ROWS_IN_A_PAGE),
    PageUp: move(-ROWS_IN_A_PAGE),
    Home: move(-Infinity),
    End: move(Infinity),
    ArrowRight: () => (isOpen() ? move(1)() : foldNodes(tree, [tree.selected], false)),
    ArrowLeft: () => (isOpen() ? foldNodes(tree, [tree.selected], true) : go(tree.selected.parent || tree.root)),
  });
}

function updateTree(tree, selected, filter) {
  if (selected !== tree.selected || filter !== tree.filter) {
    if (filter !== tree.filter) tree.kept = passingNodes(tree.root, filter.passes);
    Object.assign(tree, {selected, filter});
    tree.kept.add(selected);
    for (const above of ancestorsOf(selected)) {
      tree.kept.add(above);
      tree.folded.delete(above);
    }
    listRows(tree);
    scrollToSelected(tree);
  }
  drawRows(tree);
}

// select(node, isStep) is called when the reader chooses a row.
export function makeTree(root, select) {
  const tree = {root, select, folded: new Set(), kept: null, rows: [], selected: null, filter: null};
  tree.deepest = subtreeOf(root).reduce((deepest, node) => Math.max(deepest, node.depth), 1);
  tree.sheet = el("div.sheet");
  tree.element = el("div.tree", {
    "tabindex": 0,
    "role": "tree",
    "aria-label": "Inline tree",
    "onscroll": () => drawRows(tree),
    "onkeydown": treeKeys(tree),
  }, tree.sheet);
  const headings = el("div.row.headings",
    el("span.call", "Call"), el("span.why", "Reason"),
    recording.has.ilSizes && el("span.number.size", sizeHeading("bytes")),
    recording.heat.all > 0 && el("span.number.own", recording.has.stacks ? "Own time" : "Heat"),
    recording.has.stacks && el("span.number.wide-only", "Total"));
  return {
    element: [headings, tree.element],
    update: (selected, filter) => updateTree(tree, selected, filter),
    foldAll: shouldFold => foldNodes(tree, subtreeOf(root).slice(shouldFold ? 1 : 0), shouldFold),
  };
}
