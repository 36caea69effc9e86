// Starts the page, and shows the view that the URL names.
// A view is {title, element, update}, and may have resize and onkeydown.
import {callsView} from "./calls_view.js";
import {changesView} from "./changes_view.js";
import {el, fill} from "./dom.js";
import {experimentView} from "./experiment_view.js";
import {marks, restoreMarks} from "./marks.js";
import {methodView} from "./method_view.js";
import {methodsView} from "./methods_view.js";
import {overview} from "./overview.js";
import {loadRecording, recording} from "./recording.js";
import {hrefOf, route, watchRoute} from "./route.js";

const VIEWS = new Map([
  ["changes", {make: changesView, label: "Changes"}],
  ["overview", {make: overview, label: "Overview"}],
  ["methods", {make: methodsView, label: "Methods"}],
  ["method", {make: methodView, under: "methods"}],
  ["calls", {make: callsView, label: "Calls"}],
  ["experiment", {make: experimentView, label: "Experiment"}],
]);

const stage = document.getElementById("view");
const scrollPositions = new Map();
let shown = {key: null, view: null, href: null};
let wantsSearch = false;

function drawTabs(current) {
  const tab = ([name, {label}]) => label &&
    el("a", {"id": `tab-${name}`, "href": hrefOf(name), "aria-current": name === current && "page"},
      label, name === "experiment" && marks.size > 0 && el("span.count", String(marks.size)));
  fill(document.getElementById("tabs"), [...VIEWS].map(tab));
}

// An update may replace the control that has the focus, which must then pass to its successor.
function keepingFocus(update) {
  const before = document.activeElement;
  update();
  if (before.isConnected) return;
  const successor = before.type === "radio"
    ? stage.querySelector(`[name=${before.name}]:checked`)
    : document.getElementById(before.id);
  (successor || stage).focus({preventScroll: true});
}

function showRoute(byBrowser) {
  const name = VIEWS.has(route.view) ? route.view : VIEWS.keys().next().value;
  const key = `${name} ${route.params.root}`;
  const isNew = key !== shown.key;
  if (byBrowser) scrollPositions.set(shown.href, window.scrollY);
  if (isNew) {
    shown = {key, view: VIEWS.get(name).make()};
    fill(stage, shown.view.element);
    stage.onkeydown = shown.view.onkeydown || null;
    (stage.querySelector(".tree") || stage).focus({preventScroll: true});
    document.title = `${shown.view.title} · ${recording.title} · inlay`;
  }
  keepingFocus(() => {
    drawTabs(VIEWS.get(name).under || name);
    shown.view.update();
  });
  shown.href = hrefOf(name, {...route.params, marks: null});
  if (byBrowser && isNew) window.scrollTo(0, scrollPositions.get(shown.href) || 0);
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

// Until the button is pressed, the system's choice holds.
function watchTheme() {
  const {classList} = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  classList.toggle("dark", prefersDark.matches);
  prefersDark.addEventListener("change", () => classList.toggle("dark", prefersDark.matches));
  document.getElementById("theme").addEventListener("click", () => classList.toggle("dark"));
}

async function start() {
  watchTheme();
  await loadRecording();
  if (!recording.diff) VIEWS.delete("changes");
  fill(document.getElementById("subject"), recording.title).title = recording.title;
  history.scrollRestoration = "manual";
  window.addEventListener("resize", () => shown.view.resize && shown.view.resize());
  document.addEventListener("keydown", searchOnSlash);
  watchRoute(showRoute);
  restoreMarks(route.params.marks, () => showRoute(false));
  showRoute(false);
}

start().catch(error => {
  fill(stage, el("p.empty", `The page cannot be shown. It is damaged, or the browser is older than 2023. (${error})`));
  throw error;
});
