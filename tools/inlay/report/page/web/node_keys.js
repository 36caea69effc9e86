// A name for a root or a call that stays true when the page is written again, unlike its id.
// It is the same in each compilation of a method, as a rule is.
import {childrenOf, compilationsOf, groupedBy, recording} from "./recording.js";

const keys = new Map();

// FNV-1a.
function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

const rootKeyOf = root => hashOf(`${root.method.name} ${root.pattern}`);

// A call is known by its name if that is enough. An edit can move another call to its offset, so a key that
// needs the offset also has the caller's size, and then names nothing after an edit.
function keyCalls(callers, callerKey, rootKey) {
  for (const [name, namesakes] of groupedBy(callers.flatMap(childrenOf), call => call.method.name)) {
    const sites = groupedBy(namesakes, call => `${call.offset} ${call.traits.includes("guarded")}`);
    for (const [site, calls] of sites) {
      const place = sites.size > 1 ? `${site} ${calls[0].parent.ilSize} ${sites.size}` : "";
      const key = `${rootKey}-${hashOf(`${callerKey} ${name} ${place}`)}`;
      for (const call of calls) keys.set(call, key);
      keyCalls(calls, key, rootKey);
    }
  }
}

export function keyOf(node) {
  if (!keys.has(node)) {
    const rootKey = rootKeyOf(node.root);
    const roots = compilationsOf(node.root.method).filter(root => root.pattern === node.root.pattern);
    for (const root of roots) keys.set(root, rootKey);
    keyCalls(roots, node.root.method.name, rootKey);
  }
  return keys.get(node);
}

let rootsByKey = null;

// Those in the code that the program ended up with come first.
export function nodesWithKey(key) {
  rootsByKey = rootsByKey || groupedBy(recording.roots, rootKeyOf);
  return (rootsByKey.get(key.split("-")[0]) || [])
    .sort((a, b) => b.compilation.final - a.compilation.final)
    .flatMap(root => recording.nodes.slice(root.id, root.end))
    .filter(node => keyOf(node) === key);
}
