// What outlasts Back and a reload, apart from the URL: the theme, and the reader's place in each view.

const FOCUSABLE = "a[href], button:enabled, input, select, summary, [tabindex]";
const REMEMBERED_PLACES = 100;

// A browser may deny a page its storage, which then only forgets.
function recall(storage, name) {
  try {
    return JSON.parse(window[storage].getItem(`inlay-${name}`));
  } catch (error) {
    return null;
  }
}

function store(storage, name, value) {
  try {
    window[storage].setItem(`inlay-${name}`, JSON.stringify(value));
  } catch (error) {
    // See above.
  }
}

// ---- The theme ----

// The system's choice holds unless the reader has made the other one.
export function watchTheme() {
  const {classList} = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  let chosen = recall("localStorage", "theme");
  const apply = () => classList.toggle("dark", chosen ? chosen === "dark" : prefersDark.matches);
  apply();
  prefersDark.addEventListener("change", apply);
  document.getElementById("theme").addEventListener("click", () => {
    const wantsDark = !classList.contains("dark");
    chosen = wantsDark === prefersDark.matches ? null : wantsDark ? "dark" : "light";
    store("localStorage", "theme", chosen);
    apply();
  });
}

// ---- The focus ----

const focusablesIn = container => [...container.querySelectorAll(FOCUSABLE)];

export const focusIndexIn = container => focusablesIn(container).indexOf(document.activeElement);

// Gives the focus to the control that has this place among the others, or to the last. Returns whether it could.
export function focusAtIndex(container, index) {
  const all = focusablesIn(container);
  const control = all[Math.min(index, all.length - 1)];
  if (!control) return false;
  if (!control.closest("summary") && control.closest("details")) control.closest("details").open = true;
  control.focus({preventScroll: true});
  return control === document.activeElement;
}

// An update may replace or remove the control that has the focus, which must then pass to its successor.
export function keepingFocus(container, update) {
  const before = document.activeElement;
  const index = before.matches(".search, .tree, .chart") ? -1 : focusIndexIn(container);
  update();
  if (before.isConnected && !before.disabled) return;
  const same = before.type === "radio"
    ? container.querySelector(`[name=${before.name}]:checked`)
    : document.getElementById(before.id);
  if (same && !same.disabled) same.focus({preventScroll: true});
  else if (!focusAtIndex(container, index)) container.focus({preventScroll: true});
}

// ---- Places ----

// By entry of the history.
export const places = new Map(recall("sessionStorage", "places"));

export const storePlaces = () => store("sessionStorage", "places", [...places].slice(-REMEMBERED_PLACES));
