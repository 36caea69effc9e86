// The URL's fragment, such as #method?root=12&call=15, which holds all that a view shows.
import {recording} from "./recording.js";

// Browsers limit how often the history may be rewritten, and a key that is held down would exceed that.
const PROMPT_WRITES = 8;
const WRITE_WINDOW_MS = 5000;
const WRITE_INTERVAL_MS = 600;

// `entry` names the step of the history, and outlasts a reload.
export const route = {view: "", params: {}, entry: null};

// Every URL has these, whatever its view, and Back does not undo them.
export const lasting = {marks: "", scope: ""};

let listeners = null;
let recentWrites = 0;
let writeTimer = 0;
let writtenHash = null;
let lastChoice = null;

export function hrefOf(view, params = {}) {
  const given = Object.entries({part: recording.part, ...params, ...lasting})
    .filter(([, value]) => value || value === 0);
  return given.length ? `#${view}?${new URLSearchParams(given)}` : `#${view}`;
}

export const hrefOfNode = (node, params) =>
  hrefOf("method", {root: node.root.id, call: node.parent && node.id, ...params});

function parseHref(href) {
  const [, view, query] = href.match(/^#?([^?]*)\??(.*)$/);
  const params = Object.fromEntries(new URLSearchParams(query));
  const carried = {};
  for (const name of Object.keys(lasting)) {
    carried[name] = params[name] || "";
    delete params[name];
  }
  return {view, params, carried};
}

const currentHref = () => hrefOf(route.view, route.params);
const newEntry = () => Math.random().toString(36).slice(2);

export const partInUrl = () => parseHref(location.hash).params.part;

// If the browser has gone on to a URL that the page has yet to read, that one must stay.
function writeNow() {
  clearTimeout(writeTimer);
  writeTimer = 0;
  if (location.hash !== writtenHash) return;
  history.replaceState(route.entry, "", currentHref());
  writtenHash = location.hash;
}

function catchUp() {
  if (writeTimer) writeNow();
}

function writeUrl() {
  if (recentWrites >= PROMPT_WRITES) {
    writeTimer = writeTimer || setTimeout(writeNow, WRITE_INTERVAL_MS);
    return;
  }
  recentWrites++;
  setTimeout(() => recentWrites--, WRITE_WINDOW_MS);
  writeNow();
}

// Changes some parameters of this view, with no step for Back to return to.
export function amendRoute(changes) {
  Object.assign(route.params, changes);
  writeUrl();
  listeners.onChange(false);
}

// The same, as a step of its own.
export function advanceRoute(changes) {
  catchUp();
  const before = currentHref();
  Object.assign(route.params, changes);
  lastChoice = null;
  if (currentHref() !== before) {
    listeners.onLeave();
    route.entry = newEntry();
    history.pushState(route.entry, "", currentHref());
    writtenHash = location.hash;
  }
  listeners.onChange(false);
}

// Arrow keys pass through each option of a menu, so a run of choices in one control is one step.
export function chooseInRoute(name, value) {
  (lastChoice === name ? amendRoute : advanceRoute)({[name]: value, rows: null});
  lastChoice = name;
}

// A link may be opened in another window, so each must hold the lasting parameters too.
function setLasting(changes) {
  Object.assign(lasting, changes);
  for (const link of document.querySelectorAll('a[href^="#"]')) {
    const {view, params} = parseHref(link.getAttribute("href"));
    link.setAttribute("href", hrefOf(view, params));
  }
}

export function keepInRoute(changes) {
  setLasting(changes);
  writeUrl();
  listeners.onChange(false);
}

// Only a step that the page has been at has a state. What that carries is older than what the page has now.
function readUrl(isFirst) {
  const {view, params, carried} = parseHref(location.hash);
  if (isFirst || !history.state) setLasting(listeners.adopt(carried));
  Object.assign(route, {view, params: {part: recording.part, ...params}, entry: history.state || newEntry()});
  lastChoice = null;
  writtenHash = location.hash;
  writeNow();
}

// onChange is told whether the browser made the change, by a link or by Back. onLeave comes before the entry
// changes. adopt gets what a link carries, and gives the lasting parameters from then on.
export function watchRoute(given) {
  listeners = given;
  readUrl(true);
  // A link may be followed next, and Back must then find this view as it was left.
  document.addEventListener("click", catchUp, {capture: true});
  window.addEventListener("hashchange", () => {
    listeners.onLeave();
    readUrl(false);
    // Each part is a recording of its own, so the page starts afresh.
    if (recording.parts.includes(partInUrl()) && partInUrl() !== recording.part) location.reload();
    else listeners.onChange(true);
  });
}
