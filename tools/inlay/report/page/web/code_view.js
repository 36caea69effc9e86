// Source lines and machine code, shaded by their time.
import {el, fill} from "./dom.js";
import {groupedBy, recording} from "./recording.js";
import {amendRoute, hrefOfNode, route} from "./route.js";
import {routeSwitch} from "./widgets.js";
import {counted, percent, sharedTimeNote, stateOf} from "./words.js";

const LINES_AROUND = 4;
const LINES_AROUND_HEAT = 2;
const INSTRUCTIONS_AROUND = 4;
const SHORT_CODE = 150; // instructions; longer code is cut down to its hot parts at first
const MOST_HOT_PARTS = 40;

const shading = (share, hottest) => share > 0 && {backgroundColor: `rgb(var(--heat) / ${8 + 47 * share / hottest}%)`};
const figure = share => el("span.share", share > 0 && percent(share));
const largest = numbers => numbers.reduce((most, number) => Math.max(most, number), 0);
const sourceHint = what => el("p.note", `To see ${what}, make the page with `, el("code", "--source"), ".");

// ---- Source lines ----

// The lines are those of the new program, so the numbers of the old one would point at the wrong ones.
const isOfOldProgram = node => node.outcome === "gone" || node.root.compilation.old;
const lineTimesOf = node => (!isOfOldProgram(node) && recording.lineTimes.get(node.method.frame_owner)) || [];
const heatOfLine = ({total, shared}) => total + shared;

// Each line of the file that `isWanted`, as [number, text], without the indentation that they share.
function textLines(file, isWanted) {
  const lines = ((recording.sources && recording.sources.get(file)) || []).filter(([line]) => isWanted(line));
  const margin = Math.min(...lines.filter(([, , text]) => text).map(([, indentation]) => indentation));
  return lines.map(([line, indentation, text]) => [line, text && " ".repeat(indentation - margin) + text]);
}

// The lines around a call, or around the start of a method.
export function sourceAround(node) {
  if (!recording.sources) return sourceHint("the source");
  const lines = isOfOldProgram(node) ? [] : textLines(node.file, line => Math.abs(line - node.line) <= LINES_AROUND);
  if (!lines.length) return el("p.note", "The page does not have these lines.");
  const row = ([line, text]) => el(line === node.line ? "mark" : "span", el("i", String(line)), text, "\n");
  return el(`pre.source.${node.parent ? stateOf(node) : "inlined"}`, {tabindex: 0}, el("code", lines.map(row)));
}

function fileRows(file, times, row) {
  const timeOf = new Map(times.map(time => [time.line, time]));
  const isNear = line => times.some(time => Math.abs(time.line - line) <= LINES_AROUND_HEAT);
  const texts = new Map(textLines(file, isNear));
  const numbers = [...new Set([...texts.keys(), ...timeOf.keys()])].sort((a, b) => a - b);
  return [
    el("span.origin", {title: file}, file),
    numbers.map((line, i) => [
      texts.size > 0 && i > 0 && line > numbers[i - 1] + 1 && el("span.gap", "⋯"),
      row(timeOf.get(line), String(line), texts.get(line)),
    ]),
  ];
}

function lineListing(node) {
  const times = lineTimesOf(node);
  const hottest = largest(times.map(heatOfLine));
  const columns = ["own", times.some(time => time.shared) && "shared", "total"].filter(Boolean);
  const row = (time, line, text) =>
    el(time ? "span.timed" : "span", {style: time && shading(heatOfLine(time), hottest)},
      columns.map(column => figure(time ? time[column] : 0)), el("i", line), text);
  const rows = [...groupedBy(times, time => time.file)]
    .map(([file, own]) => (file ? fileRows(file, own, row) : row(own[0], "", "at no known line")));
  const headings = el("span.headings",
    columns.map(column => el("span.share", {title: column === "shared" && sharedTimeNote()}, column)));
  return [
    el("pre.source.shaded.lines", {tabindex: 0}, el("code", headings, rows)),
    el("p.note", "These are shares of the whole run, in every compilation and inlined copy of the method."),
    !recording.sources && sourceHint("the text of the lines and the machine code"),
  ];
}

// ---- Machine code ----

// Which instructions to show, by their indexes.
function hotParts(instructions) {
  const hot = instructions.map((it, index) => ({index, share: it.share})).filter(it => it.share > 0);
  const shown = new Set();
  for (const {index} of hot.sort((a, b) => b.share - a.share).slice(0, MOST_HOT_PARTS)) {
    for (let near = index - INSTRUCTIONS_AROUND; near <= index + INSTRUCTIONS_AROUND; near++) shown.add(near);
  }
  return shown;
}

function machineListing(root) {
  const all = recording.machineCode.get(root.id).flatMap(block =>
    block.instructions.map(([offset, text, target, share]) => ({block, offset, text, target, share})));
  const shown = all.length > SHORT_CODE && !route.params.cold ? hotParts(all) : new Set(all.keys());
  const hottest = largest(all.map(it => it.share));
  const rows = ({block, offset, text, target, share}, i) => [
    i > 0 && !shown.has(i - 1) && el("span.gap", "⋯"),
    (!shown.has(i - 1) || i === 0 || all[i - 1].block !== block) &&
      el("span.origin", el("a", {href: hrefOfNode(recording.nodes[block.node], {code: "machine"})}, block.origin)),
    el(share ? "span.timed" : "span", {style: shading(share, hottest)},
      figure(share), el("i", offset.toString(16).padStart(4, "0")), text, target && el("span.soft", `  ; ${target}`)),
  ];
  const hidden = all.filter((it, i) => !shown.has(i)).length;
  return [
    el("pre.source.shaded.machine", {tabindex: 0}, el("code", all.map((it, i) => shown.has(i) && rows(it, i)))),
    el("p.note.toolbar", "A sample usually lands just after the instruction that took the time.",
      hidden > 0 && el("button.last", {onclick: () => amendRoute({cold: 1})},
        `Show ${counted(hidden, "colder instruction")}`)),
  ];
}

// ---- The card ----

// It has the lines of the selected method if that has any time, and else those of the root.
export function codeCard(root) {
  const hasLines = recording.nodes.slice(root.id, root.end).some(node => lineTimesOf(node).length);
  const kinds = [
    hasLines && {key: "source", label: "Source"},
    recording.machineCode.has(root.id) && {key: "machine", label: "Machine code"},
  ].filter(Boolean);
  if (!kinds.length) return {element: null, update() {}};
  const kind = routeSwitch("code", "Show", kinds);
  const [heading, body] = [el("h2"), el("div.stack")];
  let drawn = null;
  function update(selected) {
    const isSource = kind.value().key === "source";
    const node = isSource && lineTimesOf(selected).length ? selected : root;
    const wanted = [isSource, node.method.index, route.params.cold].join();
    kind.update();
    if (drawn === wanted) return;
    drawn = wanted;
    fill(heading, `Time by ${isSource ? "line" : "instruction"} in ${node.method.label}`);
    fill(body, !isSource ? machineListing(root)
      : lineTimesOf(node).length ? lineListing(node)
        : el("p.note", "No sample fell on a known line of it."));
  }
  return {element: el("section.card.code", el("div.toolbar.ends", heading, kind.element), body), update};
}
