// Spells the marks as rules: as the options of a command, and as a YAML script.
import {marks} from "./marks.js";
import {recording} from "./recording.js";

export const RULES_FILE = "rules.yaml";

// The scope is "site", "method" or "everywhere". Of the marks that it makes alike, the last one counts.
export function rulesOfMarks(scope) {
  const rules = new Map();
  for (const [call, verdict] of marks) {
    const callee = call.method.pattern;
    const root = scope === "everywhere" ? null : call.root.method.pattern;
    const offset = scope === "site" ? call.offset : null;
    rules.set(JSON.stringify([callee, root, offset]), {callee, root, offset, inline: verdict === "force"});
  }
  return [...rules.values()];
}

const shellWord = word => (/^\d+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function ruleOptions({callee, root, offset, inline}) {
  const words = [inline ? "--inline" : "--noinline", shellWord(callee)];
  if (root) words.push("--in", shellWord(root));
  if (offset) words.push("--at", shellWord(offset));
  return words.join(" ");
}

// If a run cannot be timed, the rules apply while the program is built.
export const experimentCommand = () =>
  (recording.host.can_be_timed ? "inlay try" : `inlay replay --host ${recording.host.word}`);

// An --at also narrows the patterns before it that have none, and a single --at narrows every pattern.
// So rules with no offset come last, and the only rule that has one is given twice.
export function commandWithRules(rules) {
  const placed = rules.filter(rule => rule.offset);
  const unplaced = rules.filter(rule => !rule.offset);
  const repeated = placed.length === 1 && unplaced.length ? placed : [];
  const parts = [...placed, ...repeated, ...unplaced].map(ruleOptions);
  return [experimentCommand(), ...parts, recording.program].join(parts.length > 1 ? " \\\n  " : " ");
}

function ruleLine({callee, root, offset, inline}) {
  const members = [`callee: ${JSON.stringify(callee)}`];
  if (root) members.push(`root: ${JSON.stringify(root)}`);
  if (offset) members.push(`offset: ${offset === "?" ? "unknown" : offset}`);
  return `- {${members.join(", ")}, inline: ${inline}}\n`;
}

// Without its first line, the script would turn off all other inlining.
export const rulesYaml = rules => `unlisted-methods: jit\nrules:\n${rules.map(ruleLine).join("")}`;
