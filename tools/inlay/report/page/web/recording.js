// Unpacks the data that ../data.c wrote, and links its nodes, methods and roots to one another.

export const recording = {};

async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// A node is a root or a call. Only a root has a `compilation`.
function makeNode(id, parent, columns, texts) {
  const number = column => (id < column.length ? column[id] : 0);
  const text = column => texts[number(column)];
  const method = recording.methods[number(columns.method) - 1];
  return {
    id,
    parent,
    root: parent && parent.root,
    compilation: null,
    end: id + 1, // the id that follows all that is below it
    depth: number(columns.depth),
    method,
    counted: number(columns.counted) === 1,
    ilSize: number(columns.il_size),
    samples: number(columns.samples),
    line: number(columns.line),
    file: text(columns.file),
    outcome: text(columns.outcome),
    offset: text(columns.offset),
    reason: text(columns.reason),
    cause: text(columns.cause) || text(columns.reason),
    cachedIn: text(columns.cached_in),
    likelihood: text(columns.likelihood),
    targets: text(columns.targets),
    traits: text(columns.traits),
    change: text(columns.change),
    oldReason: text(columns.old_reason),
    newReason: text(columns.new_reason),
    pattern: text(columns.pattern) || method.pattern,
    ruleCallee: text(columns.rule_callee) || method.rule_callee,
    ruleVia: text(columns.rule_via),
    ruleDepth: number(columns.rule_depth),
    ruleAt: text(columns.rule_at),
    ruleIsInexact: number(columns.rule_is_inexact) === 1,
  };
}

function makeNodes(count, columns, texts) {
  const nodes = [];
  const path = [];
  for (let id = 0; id < count; id++) {
    const depth = columns.depth[id] || 0;
    const node = makeNode(id, depth ? path[depth - 1] : null, columns, texts);
    if (!depth) node.root = node;
    path[depth] = node;
    for (let above = 0; above < depth; above++) path[above].end = id + 1;
    node.method.nodes.push(node);
    nodes.push(node);
  }
  return nodes;
}

export async function loadRecording() {
  const holder = document.getElementById("data");
  const {columns, texts, sources, explanations, ...rest} = await unpack(holder.textContent);
  holder.remove();
  Object.assign(recording, rest);
  for (const method of recording.methods) {
    method.nodes = [];
    method.searchText = method.name.toLowerCase();
  }
  recording.nodes = makeNodes(recording.node_count, columns, [null, ...texts]);
  for (const compilation of recording.roots) recording.nodes[compilation.node].compilation = compilation;
  recording.roots = recording.roots.map(compilation => recording.nodes[compilation.node]);
  // A column or a filter is left out if the script has nothing for it.
  recording.has = {
    ilSizes: columns.il_size.length > 0,
    codeSizes: recording.roots.some(root => root.compilation.size !== null),
    assemblies: recording.roots.some(root => root.compilation.assembly),
    tiers: recording.stats.tiers.some(entry => entry.tier !== "any"),
  };
  recording.explanations = new Map(explanations.map(entry => [entry.reason, entry]));
  recording.sources = sources && new Map(sources.map(source => [source.file, source.lines]));
}

// The node with an id from a URL, or undefined.
export const nodeWithId = id => (/^\d+$/.test(id) ? recording.nodes[Number(id)] : undefined);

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
  for (let above = node.parent; above; above = above.parent) ancestors.unshift(above);
  return ancestors;
}

export const compilationsOf = method => method.nodes.filter(node => !node.parent);
export const sitesOf = method => method.nodes.filter(node => node.parent);
