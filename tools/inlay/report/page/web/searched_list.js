// What the lists of methods and of calls have in common: searching them, and sorting them by any column.
import {el} from "./dom.js";
import {listing} from "./listing.js";
import {recording} from "./recording.js";
import {advanceRoute, hrefOf, route} from "./route.js";
import {RANK_COUNT, isExactRank, prepareSearch, searchRanks, suggestedMethods} from "./search.js";
import {nameOf} from "./widgets.js";
import {counted} from "./words.js";

const LISTS = {
  methods: {noun: "method", other: "calls", has: node => !node.parent && node.counted},
  calls: {noun: "call", other: "methods", has: node => node.parent && (node.counted || node.outcome === "missed")},
};

const nodesByList = new Map();

// All the nodes of the list with this name.
export function nodesOfList(name) {
  if (!nodesByList.has(name)) nodesByList.set(name, recording.nodes.filter(LISTS[name].has));
  return nodesByList.get(name);
}

const methodIndexes = new WeakMap();

// To go through these is several times as quick as to go through the nodes themselves.
function methodIndexesOf(nodes) {
  if (!methodIndexes.has(nodes)) methodIndexes.set(nodes, new Uint32Array(nodes.map(node => node.method.index)));
  return methodIndexes.get(nodes);
}

// ---- Sorting ----

let labelPlaces = null;

// Where each method's label is in the alphabet, by the method's index.
function alphabet() {
  if (!labelPlaces) {
    const labels = recording.methods.map(method => method.label.toLowerCase());
    labelPlaces = new Uint32Array(labels.length);
    [...labels.keys()].sort((a, b) => (labels[a] > labels[b]) - (labels[a] < labels[b]))
      .forEach((index, place) => (labelPlaces[index] = place));
  }
  return labelPlaces;
}

// It sorts as the label of the node's method does, and is quicker to compare.
export const labelOrderOf = node => alphabet()[node.method.index];

// Plain numbers sort many times as quickly as objects do, so each holds a node's value and its place.
// Nodes with equal values keep their order.
function sortedBy(nodes, valueFor, isAscending) {
  const count = nodes.length;
  const keys = new Float64Array(count);
  for (let i = 0; i < count; i++) keys[i] = (isAscending ? count : -count) * valueFor(nodes[i]) + i;
  keys.sort();
  const indexes = methodIndexesOf(nodes);
  const [sorted, sortedIndexes] = [new Array(count), new Uint32Array(count)];
  for (let i = 0; i < count; i++) {
    const place = (keys[i] - Math.floor(keys[i] / count) * count) | 0;
    sorted[i] = nodes[place];
    sortedIndexes[i] = indexes[place];
  }
  methodIndexes.set(sorted, sortedIndexes);
  return sorted;
}

let lastSort = {nodes: null};

// An order is made once, so that typing only has to filter.
function inOrder(nodes, {column, isAscending}) {
  if (lastSort.nodes !== nodes || lastSort.key !== column.key || lastSort.isAscending !== isAscending) {
    lastSort = {nodes, key: column.key, isAscending, sorted: sortedBy(nodes, column.valueFor, isAscending)};
  }
  return lastSort.sorted;
}

function currentOrder(columns, usual) {
  const chosen = columns.find(column => column.key === route.params.sort);
  return {column: chosen || usual, isAscending: Boolean(chosen) && route.params.order === "up", isChosen: chosen};
}

// Texts go up at first, and numbers down.
function sortHeading(column, order) {
  const isCurrent = column.key === order.column.key;
  const goesUp = isCurrent ? !order.isAscending : !column.className.includes("number");
  const onclick = () => advanceRoute({sort: column.key, order: goesUp && "up", rows: null});
  return el(`th.${column.className}`, {"aria-sort": isCurrent && (order.isAscending ? "ascending" : "descending")},
    el("button.sort", {id: `sort-${column.key}`, onclick}, column.heading));
}

// ---- Searching ----

// The best matches come first, unless the reader has chosen an order.
function matching(nodes, ranks, keepsOrder) {
  const byRank = Array.from({length: RANK_COUNT}, () => []);
  const indexes = methodIndexesOf(nodes);
  for (let i = 0; i < indexes.length; i++) {
    if (ranks[indexes[i]]) byRank[keepsOrder ? 0 : ranks[indexes[i]]].push(nodes[i]);
  }
  return [].concat(...byRank);
}

function countMatches(name, ranks, isCounted) {
  let count = 0;
  for (const index of methodIndexesOf(nodesOfList(name))) count += isCounted(ranks[index]);
  return count;
}

const linkToList = (name, text) => el("a", {href: hrefOf(name, {q: route.params.q})}, text);

function noMatch(name, ranks) {
  const {noun, other, has} = LISTS[name];
  const [here, there] = [name, other].map(list => countMatches(list, ranks, Boolean));
  const suggested = here || there ? [] : suggestedMethods(route.params.q);
  const suggestion = method =>
    el("a.button", {href: hrefOf(method.nodes.some(has) ? name : other, {q: method.label})}, nameOf(method));
  return el("div.empty.stack",
    el("p", `There are no such ${noun}s.`),
    here > 0 && el("p", linkToList(name, `Without the filters, it finds ${counted(here, noun)}.`)),
    there > 0 &&
      el("p", linkToList(other, `The list of ${other} has ${counted(there, `matching ${LISTS[other].noun}`)}.`)),
    suggested.length > 0 && el("p.suggestions", "Did you mean ", suggested.map(suggestion)));
}

// A method that was only ever inlined is in no compilation, though others may have its words.
function betterMatches(name, ranks) {
  const {other} = LISTS[name];
  const there = ranks.some(isExactRank) && !countMatches(name, ranks, isExactRank) &&
    countMatches(other, ranks, isExactRank);
  return there > 0 && el("p.caption", "None of these has exactly that name.",
    linkToList(other, `${counted(there, LISTS[other].noun)} of that name`));
}

// The table of the nodes that pass and match the query. `passes` may be missing. A column has a key, a heading,
// a className and valueFor, which gives a whole number. `usual` is the one to sort by at first.
export function searchedListing({name, nodes, passes, columns, usual, cellsOf}) {
  const order = currentOrder(columns, usual);
  const sorted = order.column.key ? inOrder(nodes, order) : nodes;
  const query = (route.params.q || "").trim();
  const ranks = query && searchRanks(query);
  const found = query ? matching(sorted, ranks, order.isChosen) : sorted;
  const items = passes ? found.filter(passes) : found;
  // Each of these would be felt in the first key.
  setTimeout(prepareSearch);
  setTimeout(alphabet);
  setTimeout(() => Object.keys(LISTS).map(nodesOfList).forEach(methodIndexesOf));
  if (query && !items.length) return noMatch(name, ranks);
  const headings = columns.map(column => sortHeading(column, order));
  return [query && betterMatches(name, ranks), listing({items, noun: LISTS[name].noun, kind: name, headings, cellsOf})];
}
