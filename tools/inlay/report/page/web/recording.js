// Unpacks the data that ../data.c wrote, and links its nodes, methods and roots to one another.

export const recording = {};

async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const numberIn = (column, id) => (id < column.length ? column[id] : 0);
const textIn = (column, id) => recording.texts[numberIn(column, id)];

// A root or a call. What the lists do not filter or sort by stays in its column until it is asked for.
class TreeNode {
  constructor(id, parent, columns) {
    this.id = id;
    this.parent = parent;
    this.root = parent ? parent.root : this;
    this.compilation = null; // only a root has one
    this.end = id + 1; // the id that follows all that is below it
    this.depth = numberIn(columns.depth, id);
    this.method = recording.methods[numberIn(columns.method, id)];
    this.counted = numberIn(columns.counted, id) === 1;
    this.samples = numberIn(columns.samples, id);
    this.outcome = textIn(columns.outcome, id);
    this.cause = textIn(columns.cause, id) || textIn(columns.reason, id);
    this.change = textIn(columns.change, id);
  }

  number(column) { return numberIn(recording.columns[column], this.id); }
  text(column) { return textIn(recording.columns[column], this.id); }

  get ilSize() { return this.number("il_size"); }
  get own() { return this.parent || !recording.has.stacks ? this.samples : this.number("own"); }
  get shared() { return this.number("shared"); }
  get total() { return this.number("total"); }
  get trend() { return this.number("trend"); }
  get timeChange() { return this.text("time_change"); }
  get line() { return this.number("line"); }
  get file() { return this.text("file"); }
  get offset() { return this.text("offset"); }
  get reason() { return this.text("reason"); }
  get meaning() { return this.text("meaning"); }
  get force() { return this.text("force"); }
  get cure() { return this.text("cure"); }
  get cachedIn() { return this.text("cached_in"); }
  get likelihood() { return this.text("likelihood"); }
  get targets() { return this.text("targets"); }
  get traits() { return (this.text("traits") || "").split(",").filter(Boolean); }
  get oldReason() { return this.text("old_reason"); }
  get newReason() { return this.text("new_reason"); }
  get pattern() { return this.text("pattern") || this.method.pattern; }
  get ruleCallee() { return this.text("rule_callee") || this.method.rule_callee; }
  get ruleRoot() { return this.text("rule_root") || this.root.pattern; }
  get ruleVia() { return this.text("rule_via"); }
  get ruleDepth() { return this.number("rule_depth"); }
  get ruleAt() { return this.text("rule_at"); }
  get ruleIsInexact() { return this.number("rule_is_inexact") === 1; }
}

function makeNodes({node_count: count, columns}) {
  const nodes = [];
  const path = [];
  for (let id = 0; id < count; id++) {
    const depth = numberIn(columns.depth, id);
    const node = new TreeNode(id, depth ? path[depth - 1] : null, columns);
    path[depth] = node;
    node.method.nodes.push(node);
    nodes.push(node);
  }
  for (let id = count - 1; id >= 0; id--) {
    const {parent, end} = nodes[id];
    if (parent && parent.end < end) parent.end = end;
  }
  return nodes;
}

const mapOf = (items, key, value) => items && new Map(items.map(item => [item[key], item[value]]));

function linkRecording() {
  recording.methods.forEach((method, index) =>
    Object.assign(method, {index, nodes: [], label: method.owner + method.member + method.detail}));
  recording.nodes = makeNodes(recording);
  for (const compilation of recording.roots) recording.nodes[compilation.node].compilation = compilation;
  recording.roots = recording.roots.map(compilation => recording.nodes[compilation.node]);
  // A column or a filter is left out if the script has nothing for it.
  recording.has = {
    ilSizes: recording.columns.il_size.length > 0,
    stacks: recording.columns.total.length > 0,
    codeSizes: recording.roots.some(root => root.compilation.size !== null),
    assemblies: recording.roots.some(root => root.compilation.assembly),
    tiers: recording.stats.tiers.some(entry => entry.tier !== "any"),
  };
  recording.sources = mapOf(recording.sources, "file", "lines");
  recording.lineTimes = mapOf(recording.line_times, "owner", "lines");
  recording.machineCode = mapOf(recording.machine_code || [], "node", "blocks");
}

// A page with several parts has their names first. If it has none of the wanted name, it loads its first.
export async function loadRecording(wantedPart) {
  const holder = document.getElementById("data");
  const pieces = holder.textContent.split(".");
  holder.remove();
  const parts = pieces.length > 1 ? await unpack(pieces.shift()) : [];
  const index = Math.max(0, parts.indexOf(wantedPart));
  Object.assign(recording, await unpack(pieces[index]), {parts, part: parts[index]});
  linkRecording();
}

// The item with an index from a URL, or undefined.
export const itemAt = (items, index) => (/^\d+$/.test(index) ? items[Number(index)] : undefined);
export const nodeWithId = id => itemAt(recording.nodes, id);

export const hasChildren = node => node.end > node.id + 1;

// The node and all that is below it, depth first.
export const subtreeOf = node => recording.nodes.slice(node.id, node.end);

export function childrenOf(node) {
  const children = [];
  for (let id = node.id + 1; id < node.end; id = recording.nodes[id].end) children.push(recording.nodes[id]);
  return children;
}

// From the root down to the node's parent.
export function ancestorsOf(node) {
  const ancestors = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors.reverse();
}

export const compilationsOf = method => method.nodes.filter(node => !node.parent);
export const sitesOf = method => method.nodes.filter(node => node.parent);

// A map from each value to the items that have it, in their order.
export function groupedBy(items, valueFor) {
  const groups = new Map();
  for (const item of items) {
    const value = valueFor(item);
    const group = groups.get(value);
    if (group) group.push(item);
    else groups.set(value, [item]);
  }
  return groups;
}
