// Making elements. Text only ever becomes a text node or an attribute's value, and is never parsed as markup.

const isPresent = value => value !== null && value !== undefined && value !== false;

// Replaces what an element holds. Children may be in nested arrays, and false or null ones are left out.
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

// el("a.button.small", {href, onclick}, ...children). The attributes may be left out.
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = rest[0] && rest[0].constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value || {});
    else if (isPresent(value)) element.setAttribute(name, value);
  }
  return fill(element, rest);
}

// A handler for keydown that runs the action of a key, unless the browser may want the key for itself.
export function keyHandler(actions) {
  return event => {
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
}
