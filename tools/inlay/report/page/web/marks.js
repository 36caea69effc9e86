// The calls that the reader has marked to be forced or vetoed. They travel in the URL, so a reload keeps them.
import {nodeWithId} from "./recording.js";
import {keepInRoute} from "./route.js";

// From a call to "force" or "veto", in the order of marking.
export const marks = new Map();

let onMarksChange = null;

function publishMarks() {
  keepInRoute({marks: [...marks].map(([call, verdict]) => verdict[0] + call.id).join(".")});
  onMarksChange();
}

// A rule needs a name or a token.
export const canMark = node => Boolean(node.parent && node.ruleCallee && node.root.pattern);

// Marks a call, or unmarks it if it has that mark already.
export function toggleMark(call, verdict) {
  if (!canMark(call)) return;
  const before = marks.get(call);
  marks.delete(call);
  if (before !== verdict) marks.set(call, verdict);
  publishMarks();
}

export function clearMarks() {
  marks.clear();
  publishMarks();
}

export function restoreMarks(param, listener) {
  for (const word of (param || "").split(".")) {
    const call = nodeWithId(word.slice(1));
    if (call && canMark(call)) marks.set(call, word[0] === "f" ? "force" : "veto");
  }
  onMarksChange = () => {};
  publishMarks();
  onMarksChange = listener;
}
