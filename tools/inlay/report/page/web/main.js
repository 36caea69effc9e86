// Starts the page, and shows the view that the URL names.
// A view is {title, element, update}, and may have resize, onkeydown, and arrive, which follows a link to it.
import {callsView} from "./calls_view.js";
import {changesView} from "./changes_view.js";
import {el, fill} from "./dom.js";
import {experimentView} from "./experiment_view.js";
import {flameView} from "./flame_view.js";
import {adoptMarks, marks} from "./marks.js";
import {focusAtIndex, focusIndexIn, keepingFocus, places, storePlaces, watchTheme} from "./memory.js";
import {methodView, selectedNode} from "./method_view.js";
import {methodsView} from "./methods_view.js";
import {keyOf, nodesWithKey} from "./node_keys.js";
import {overview} from "./overview.js";
import {loadRecording, recording} from "./recording.js";
import {hrefOf, hrefOfNode, lasting, partInUrl, route, watchRoute} from "./route.js";

const VIEWS = new Map([
  ["changes", {make: changesView, label: "Changes"}],
  ["overview", {make: overview, label: "Overview"}],
  ["flame", {make: flameView, label: "Flame graph"}],
  ["methods", {make: methodsView, label: "Methods", isSearched: true}],
  ["method", {make: methodView, under: "methods"}],
  ["calls", {make: callsView, label: "Calls", isSearched: true}],
  ["experiment", {make: experimentView, label: "Experiment"}],
]);

const stage = document.getElementById("view");
let shown = {key: null, view: null};
let wantsSearch = false;

function drawTabs(current) {
  const tab = ([name, {label, isSearched}]) => label &&
    el("a", {
      "id": `tab-${name}`,
      "href": hrefOf(name, {q: isSearched && route.params.q}),
      "aria-current": name === current && "page",
    }, label, name === "experiment" && marks.size > 0 && el("span.count", String(marks.size)));
  fill(document.getElementById("tabs"), [...VIEWS].map(tab));
}

// A method is in one part only, so the others open on their first view.
function drawParts() {
  const menu = document.getElementById("parts");
  const view = route.view === "method" ? "" : route.view;
  const link = part =>
    el("a", {"href": hrefOf(view, {part, q: route.params.q}), "aria-current": part === recording.part && "page"}, part);
  fill(menu.firstElementChild, recording.part).title = recording.part;
  fill(menu.lastElementChild, recording.parts.map(link));
  menu.hidden = false;
}

function rememberPlace() {
  if (route.params.part !== recording.part) return;
  const node = route.view === "method" && selectedNode();
  places.delete(route.entry);
  places.set(route.entry, {scroll: window.scrollY, focus: focusIndexIn(stage), node: node && keyOf(node)});
}

function enterView() {
  const place = places.get(route.entry);
  window.scrollTo(0, place ? place.scroll : 0);
  if (place && focusAtIndex(stage, place.focus)) return;
  (stage.querySelector(".tree") || stage.querySelector(".chart") || stage).focus({preventScroll: true});
  if (!place && shown.view.arrive) shown.view.arrive();
}

function showRoute(byBrowser) {
  const name = VIEWS.has(route.view) ? route.view : VIEWS.keys().next().value;
  const key = `${name} ${route.params.root}`;
  const isNew = key !== shown.key;
  keepingFocus(stage, () => {
    if (isNew) {
      shown = {key, view: VIEWS.get(name).make()};
      fill(stage, shown.view.element);
      stage.onkeydown = shown.view.onkeydown || null;
      document.title = `${shown.view.title} · ${recording.title} · inlay`;
    }
    drawTabs(VIEWS.get(name).under || name);
    if (recording.part) drawParts();
    shown.view.update();
  });
  if (byBrowser && isNew) enterView();
  if (wantsSearch) focusSearch();
}

function focusSearch() {
  const box = stage.querySelector(".search");
  wantsSearch = !box;
  if (box) box.focus();
  else location.hash = hrefOf("methods");
}

function searchOnSlash(event) {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches(".search")) return;
  event.preventDefault();
  focusSearch();
}

// The URL numbers the nodes, and if the page was written again before a reload, those are other nodes.
function followSelection() {
  const place = places.get(route.entry);
  if (!place || !place.node || (selectedNode() && keyOf(selectedNode()) === place.node)) return;
  const [node] = nodesWithKey(place.node);
  location.replace(node ? hrefOfNode(node) : hrefOf("methods"));
}

async function start() {
  watchTheme();
  await loadRecording(partInUrl());
  if (!recording.diff) VIEWS.delete("changes");
  if (!recording.flame) VIEWS.delete("flame");
  fill(document.getElementById("subject"), recording.title).title = recording.title;
  history.scrollRestoration = "manual";
  watchRoute({
    onChange: showRoute,
    onLeave: rememberPlace,
    adopt: carried => ({marks: adoptMarks(carried.marks), scope: carried.scope || lasting.scope}),
  });
  showRoute(true);
  followSelection();
  window.addEventListener("resize", () => shown.view.resize && shown.view.resize());
  document.addEventListener("keydown", searchOnSlash);
  window.addEventListener("pagehide", () => {
    rememberPlace();
    storePlaces();
  });
}

start().catch(error => {
  fill(stage, el("p.empty", `The page cannot be shown. It is damaged, or the browser is older than 2023. (${error})`));
  throw error;
});
