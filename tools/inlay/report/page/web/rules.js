// Joins the patterns that the command has computed for the marked calls into options, and into a YAML script.
import {markOn, placedMarks} from "./marks.js";
import {ancestorsOf, recording} from "./recording.js";
import {lasting} from "./route.js";

export const RULES_FILE = "rules.yaml";

// Where a mark applies.
export const currentScope = () => (["method", "everywhere"].includes(lasting.scope) ? lasting.scope : "site");

// The command escapes the line break between two steps, as it does in any text.
function ruleFor(call) {
  if (currentScope() === "everywhere") return {callee: call.pattern, via: []};
  if (currentScope() === "method") return {callee: call.pattern, root: call.ruleRoot, via: []};
  const via = call.ruleVia ? call.ruleVia.split("\\x0a") : [];
  return {callee: call.ruleCallee, root: call.ruleRoot, via, depth: call.ruleDepth, at: call.ruleAt};
}

const ruleKeyOf = call => JSON.stringify(ruleFor(call));

// Gives the marks, each with what stops it: `overrider` is a later mark with the same rule and the other verdict,
// and `vetoedAbove` is a call that it is in.
export function judgedMarks() {
  const last = new Map(placedMarks().map(mark => [ruleKeyOf(mark.call), mark]));
  const deciderOf = call => last.get(ruleKeyOf(call)) || (currentScope() === "site" && markOn(call)) || {};
  return placedMarks().map(({call, verdict}) => ({
    call,
    verdict,
    overrider: deciderOf(call).verdict !== verdict && deciderOf(call),
    vetoedAbove: ancestorsOf(call).slice(1).find(above => deciderOf(above).verdict === "veto"),
  }));
}

// A rule for a site that no longer exists would match nothing.
export function rulesOfMarks() {
  const rules = new Map();
  for (const {call, verdict, overrider, vetoedAbove} of judgedMarks()) {
    if (overrider || (vetoedAbove && currentScope() === "site")) continue;
    rules.set(ruleKeyOf(call), {...ruleFor(call), inline: verdict === "force"});
  }
  return [...rules.values()];
}

const shellWord = word => (/^\d+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function ruleOptions({callee, root, via, depth, at, inline}) {
  const words = [inline ? "--inline" : "--noinline", shellWord(callee)];
  if (root) words.push("--in", shellWord(root));
  for (const step of via) words.push("--via", shellWord(step));
  if (depth) words.push("--depth", depth);
  if (at) words.push("--at", shellWord(at));
  return words.join(" ");
}

// An --at also narrows the patterns that have none, so those say that any place will do.
export function commandWithRules(rules) {
  const anywhere = rules.some(rule => rule.at) ? "*" : null;
  const parts = rules.map(rule => ruleOptions({...rule, at: rule.at || anywhere}));
  return ["inlay try", ...parts, recording.program].join(parts.length > 1 ? " \\\n  " : " ");
}

const YAML_CONDITIONS = {"?": "offset: unknown", "guarded": "guarded: true", "unguarded": "guarded: false"};

function ruleLine({callee, root, via, depth, at, inline}) {
  const members = [`callee: ${JSON.stringify(callee)}`];
  if (root) members.push(`root: ${JSON.stringify(root)}`);
  if (via.length) members.push(`via: ${JSON.stringify(via)}`);
  if (depth) members.push(`depth: ${depth}`);
  if (at) members.push(...at.split(",").map(word => YAML_CONDITIONS[word] || `offset: ${word}`));
  return `- {${members.join(", ")}, inline: ${inline}}\n`;
}

export function rulesYaml(rules) {
  const attributes = Object.entries(recording.attributes_for_rules).map(([key, value]) => `${key}: ${value}`);
  const header = attributes.length ? `attributes: {${attributes.join(", ")}}\n` : "";
  return `unlisted-methods: jit\n${header}rules:\n${rules.map(ruleLine).join("")}`;
}
