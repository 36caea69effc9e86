// A method's inline tree as a chart.
import {makeIcicle} from "./icicle.js";
import {markOn} from "./marks.js";
import {childrenOf, nodeWithId, recording, subtreeOf} from "./recording.js";
import {STATES, percentOf, reasonOf, sizeHeading, stateOf, trendClass, trendSign, withArrows} from "./words.js";

const UNKNOWN_IL_SIZE = 8;

// Each gives a node's weight from that of the calls below it. The first is the default.
export function chartWidths(root) {
  const nodes = subtreeOf(root);
  const size = nodes.some(node => node.ilSize) &&
    {key: "il", label: sizeHeading("size"), weigh: (node, below) => (node.ilSize || UNKNOWN_IL_SIZE) + below};
  const heat = nodes.some(node => node.samples || node.total) &&
    {key: "heat", label: "Time", weigh: (node, below) => Math.max(node.own + below, node.total)};
  const calls = {key: "calls", label: "Calls", weigh: (node, below) => 1 + below};
  const isTimeInside = nodes.some(node => node.parent && node.total);
  return (isTimeInside ? [heat, size, calls] : [size, heat, calls]).filter(Boolean);
}

export const chartColours = root => [
  subtreeOf(root).some(node => node.timeChange) &&
    {key: "time", label: "Change in time", classOf: node => trendClass(node.trend)},
  {key: "outcome", label: "Outcome", classOf: stateOf},
].filter(Boolean);

function weighTree(root, {filter, width}) {
  const weights = new Map();
  for (const node of subtreeOf(root).reverse()) {
    const below = weights.get(node) || 0;
    weights.set(node, filter.passes(node) ? width.weigh(node, below) : below);
    if (node.parent) weights.set(node.parent, (weights.get(node.parent) || 0) + weights.get(node));
  }
  return weights;
}

function boxFigure(node, colour) {
  if (colour.key === "time") return node.timeChange && trendSign(node.trend) + withArrows(node.timeChange);
  return recording.has.stacks && node.own > 0 && `${percentOf(node.own)} own`;
}

const boxLabel = (node, colour) => ({
  sign: STATES[stateOf(node)].sign,
  names: [node.method.label, node.method.owner + node.method.member, node.method.member],
  figure: boxFigure(node, colour) || "",
});

const boxTitle = node => [
  node.method.label, STATES[stateOf(node)].label, reasonOf(node),
  node.ilSize && `${sizeHeading("bytes")}: ${node.ilSize}`,
  node.own && `Own time: ${percentOf(node.own)}`, node.shared && `Shared time: ${percentOf(node.shared)}`,
  node.total && `Total time: ${percentOf(node.total)}`, node.timeChange && withArrows(node.timeChange),
].filter(Boolean).join("\n");

// `go` and `onPick` are as in makeIcicle.
export function makeChart(root, go, onPick) {
  const icicle = makeIcicle({label: "Chart of the inline tree", root, nodeWithId, childrenOf, go, onPick});
  let look = {key: null};
  function update(selected, settings) {
    const key = Object.values(settings).map(setting => setting.key).join();
    if (look.key !== key) {
      const weights = weighTree(root, settings);
      look = {
        key,
        weightOf: node => weights.get(node),
        classOf: settings.colour.classOf,
        titleOf: boxTitle,
        labelOf: node => boxLabel(node, settings.colour),
        isMarked: markOn,
      };
    }
    icicle.update(selected, look);
  }
  return {...icicle, update};
}
