// Spells the marks as rules: as the options of a command, and as a YAML script.
import {marks} from "./marks.js";
import {recording} from "./recording.js";

export const RULES_FILE = "rules.yaml";

// The command has computed every pattern. It escapes the line break between two steps, as it does in any text.
function ruleFor(call, scope) {
  if (scope === "everywhere") return {callee: call.pattern, via: []};
  if (scope === "method") return {callee: call.pattern, root: call.root.pattern, via: []};
  const via = call.ruleVia ? call.ruleVia.split("\\x0a") : [];
  return {callee: call.ruleCallee, root: call.root.pattern, via, depth: call.ruleDepth, at: call.ruleAt};
}

// The scope is "site", "method" or "everywhere". Of the marks that it makes alike, the last one counts.
export function rulesOfMarks(scope) {
  const rules = new Map();
  for (const [call, verdict] of marks) {
    const rule = ruleFor(call, scope);
    rules.set(JSON.stringify(rule), {...rule, inline: verdict === "force"});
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

// If a run cannot be timed, the rules apply while the program is built.
export const experimentCommand = () =>
  (recording.host.can_be_timed ? "inlay try" : "inlay replay");

// An --at also narrows the patterns that have none, so those say that any place will do.
export function commandWithRules(rules) {
  const anywhere = rules.some(rule => rule.at) ? "*" : null;
  const parts = rules.map(rule => ruleOptions({...rule, at: rule.at || anywhere}));
  return [experimentCommand(), ...parts, recording.program].join(parts.length > 1 ? " \\\n  " : " ");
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

// Without its first line, the script would turn off all other inlining.
export const rulesYaml = rules => `unlisted-methods: jit\nrules:\n${rules.map(ruleLine).join("")}`;
