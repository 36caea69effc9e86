// The calls that the reader has marked to be forced or vetoed. They travel in the URL, so a reload keeps them.
import {keyOf, nodesWithKey} from "./node_keys.js";
import {keepInRoute} from "./route.js";

// From a call's key to {call, verdict}, in the order of marking. The verdict is "force" or "veto". If the page
// has no call with that key, the call is undefined.
export const marks = new Map();

const marksParam = () => [...marks].map(([key, {verdict}]) => verdict[0] + key).join(".");
const publishMarks = () => keepInRoute({marks: marksParam()});

// A rule needs a name or a token, and a call that the compiler reports.
export const canMark = node =>
  Boolean(node.parent && node.outcome !== "missed" && node.ruleCallee && node.ruleRoot);

export const markOn = node => marks.size > 0 && marks.get(keyOf(node));
export const verdictOn = node => markOn(node) && markOn(node).verdict;
export const placedMarks = () => [...marks.values()].filter(mark => mark.call);

// Marks a call, or unmarks it if it has that mark already.
export function toggleMark(call, verdict) {
  if (!canMark(call)) return;
  const before = verdictOn(call);
  marks.delete(keyOf(call));
  if (before !== verdict) marks.set(keyOf(call), {call, verdict});
  publishMarks();
}

export function removeMarks(isRemoved) {
  for (const [key, mark] of marks) {
    if (isRemoved(mark)) marks.delete(key);
  }
  publishMarks();
}

// Adds the marks of a link to the reader's own, and returns the parameter for them all.
export function adoptMarks(param) {
  for (const word of param.split(".").filter(it => /^[fv]\w+-\w+$/.test(it))) {
    const key = word.slice(1);
    const verdict = word[0] === "f" ? "force" : "veto";
    if (marks.has(key) && marks.get(key).verdict === verdict) continue;
    const calls = nodesWithKey(key).filter(canMark);
    const changed = calls.find(call => call.outcome === (verdict === "force" ? "refused" : "inlined"));
    marks.delete(key);
    marks.set(key, {call: changed || calls[0], verdict});
  }
  return marksParam();
}
