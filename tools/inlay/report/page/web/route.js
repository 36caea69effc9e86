// The URL's fragment, such as #method?root=12&call=15, which holds all that a view shows.

// Browsers limit how often the history may be rewritten, and a key that is held down would exceed that.
const WRITE_INTERVAL_MS = 350;

export const route = {view: "", params: {}};

let onRouteChange = null;
let lastingParams = {};
let writeTimer = 0;
let isUnwritten = false;

export function hrefOf(view, params = {}) {
  const given = Object.entries(params).filter(([, value]) => value || value === 0);
  return given.length ? `#${view}?${new URLSearchParams(given)}` : `#${view}`;
}

export const hrefOfNode = (node, params) =>
  hrefOf("method", {root: node.root.id, call: node.parent && node.id, ...params});

const currentHref = () => hrefOf(route.view, {...route.params, ...lastingParams});

function catchUp() {
  if (isUnwritten) history.replaceState(null, "", currentHref());
  isUnwritten = false;
}

function writeUrl() {
  isUnwritten = true;
  if (writeTimer) return;
  catchUp();
  writeTimer = setTimeout(() => {
    writeTimer = 0;
    if (isUnwritten) writeUrl();
  }, WRITE_INTERVAL_MS);
}

function readUrl() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  Object.assign(route, {view, params: Object.fromEntries(new URLSearchParams(query))});
}

// Changes some parameters of this view, with no step for Back to return to.
export function amendRoute(changes) {
  Object.assign(route.params, changes);
  writeUrl();
  onRouteChange(false);
}

// The same, as a step of its own.
export function advanceRoute(changes) {
  catchUp();
  const before = currentHref();
  Object.assign(route.params, changes);
  if (currentHref() !== before) history.pushState(null, "", currentHref());
  onRouteChange(false);
}

// Parameters that every URL gets from now on, whatever its view. Back does not undo them.
export function keepInRoute(params) {
  lastingParams = params;
  if (currentHref() !== hrefOf(route.view, route.params)) writeUrl();
  Object.assign(route.params, params);
}

// The listener is told whether the browser made the change, by a link or by Back.
export function watchRoute(listener) {
  onRouteChange = listener;
  readUrl();
  // A link may be followed next, and Back must then find this view as it was left.
  document.addEventListener("click", catchUp, {capture: true});
  window.addEventListener("hashchange", () => {
    readUrl();
    keepInRoute(lastingParams);
    listener(true);
  });
}
