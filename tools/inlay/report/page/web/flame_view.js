// The stacks of the whole run, in which a frame leads to its method.
import {el, fill, keyHandler} from "./dom.js";
import {makeIcicle} from "./icicle.js";
import {itemAt, recording} from "./recording.js";
import {advanceRoute, amendRoute, hrefOfNode, route} from "./route.js";
import {filterNote, keyHints, routeSwitch, timeChangeTag, trendLegend} from "./widgets.js";
import {percent, sharedTimeNote, trendClass, trendSign, withArrows} from "./words.js";

// The sign says what the colour says.
const ROLES = {
  root: {sign: "◆"},
  called: {label: "Called"},
  inlined: {sign: "✓", label: "Inlined"},
  shared: {sign: "?", label: "Either of several methods"},
  outside: {sign: "•", label: "Not a method"},
};

const FLAME_KEY_HINTS = [["↑ ↓ ← →", "select"], ["Enter", "zoom in"], ["Esc", "zoom out"], ["O", "open the method"]];

let allFrames = null;

// ../flame.c says what a box holds.
function makeFrames({boxes, texts, parts}) {
  const frames = [];
  for (const [above, label, role, kind, own, total, node, change, trend] of boxes) {
    const parent = frames[above] || null;
    const frame = {
      id: frames.length, parent, children: [], depth: parent ? parent.depth + 1 : 0,
      label: texts[label], role: texts[role], kind: texts[kind], own: own / parts, total: total / parts,
      node: recording.nodes[node], timeChange: texts[change], trend,
    };
    if (parent) parent.children.push(frame);
    frames.push(frame);
  }
  for (const frame of frames) frame.children.sort((a, b) => b.total - a.total);
  return frames;
}

const frameTitle = ({label, role, own, total, timeChange}) =>
  [label, ROLES[role].label, `${percent(total)} in total, ${percent(own)} own`, timeChange && withArrows(timeChange)]
    .filter(Boolean).join("\n");

function flameLook(colour) {
  const figure = frame => (colour === "time" && frame.timeChange
    ? trendSign(frame.trend) + withArrows(frame.timeChange)
    : percent(frame.total));
  return {
    key: colour,
    weightOf: frame => frame.total,
    classOf: frame => (colour === "time" ? trendClass(frame.trend) : frame.role),
    titleOf: frameTitle,
    labelOf: frame => ({
      sign: ROLES[frame.role].sign,
      names: [frame.label, frame.role === "shared" ? frame.label : frame.label.replace(/^[^(]*:/, "")],
      figure: figure(frame),
    }),
    isMarked: () => false,
  };
}

function frameDetails(frame) {
  const {label, role, kind, own, total, node, timeChange, trend} = frame;
  const lacksNode = role === "called" || role === "inlined" ? "The page has no compilation or call of it." : "";
  return [
    el("div.what", el("b.name", {title: label}, label),
      el("div.note", `${percent(total)} in total, ${percent(own)} own`,
        kind && ` · ${role === "inlined" ? "inlined into " : ""}${kind}`, timeChangeTag(timeChange, trend),
        role === "shared" && ` · ${sharedTimeNote()}`)),
    node ? el("a.button.primary", {id: "open", href: hrefOfNode(node)}, "Open the method")
      : el("span.note", frame.parent ? lacksNode : "Select a frame to see its method."),
  ];
}

const roleLegend = () =>
  el("span.legend", Object.entries(ROLES).map(([role, {sign, label}]) =>
    label && el("span", el(`span.sign.${role}`, sign || "\xa0"), label)));

export function flameView() {
  allFrames = allFrames || makeFrames(recording.flame);
  const [root] = allFrames;
  const nodeWithId = id => itemAt(allFrames, id);
  const selected = () => nodeWithId(route.params.frame) || root;
  const go = (frame, zoom, isStep) => (isStep ? advanceRoute : amendRoute)({frame: frame.parent && frame.id, zoom});
  const chart = makeIcicle({label: "Flame graph", root, nodeWithId, childrenOf: frame => frame.children, go});
  const colour = routeSwitch("colour", "Colour",
    [root.timeChange && {key: "time", label: "Change in time"}, {key: "role", label: "Kind of frame"}].filter(Boolean));
  const legend = el("span");
  const details = el("div.frame-details", {"aria-live": "polite"});
  const open = () => selected().node && (location.hash = hrefOfNode(selected().node));
  function update() {
    colour.update();
    fill(legend, colour.value().key === "time" ? trendLegend() : roleLegend());
    fill(details, frameDetails(selected()));
    chart.update(selected(), flameLook(colour.value().key));
  }
  const element = el("div.flame", el("h1", "Flame graph"),
    el("p.intro", "Each frame is below its caller, and as wide as its CPU time. Double-click one to zoom in.",
      root.timeChange && " A change in time is that of the same stack in the old run, inlined or not.", filterNote()),
    el("div.stack",
      el("section.card", el("div.toolbar.spread", colour.element, legend, chart.buttons), details, chart.element),
      keyHints(FLAME_KEY_HINTS)));
  return {title: "Flame graph", element, update, resize: update, onkeydown: keyHandler({o: open, O: open})};
}
