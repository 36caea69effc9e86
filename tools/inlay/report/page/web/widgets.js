// Small parts that several views use.
import {el} from "./dom.js";
import {canMark, toggleMark, verdictOn} from "./marks.js";
import {recording} from "./recording.js";
import {chooseInRoute, hrefOfNode, route} from "./route.js";
import {STATES, grouped, percentOf, siteOf, stateOf, trendClass, trendSign, withArrows} from "./words.js";

const COPIED_NOTICE_MS = 1500;

export const nameOf = method =>
  el("span.name", {title: method.name},
    el("span.owner", method.owner), el("wbr"), el("b", method.member),
    method.detail && el("span.detail", method.detail));

export const signatureOf = method =>
  method.name !== method.label &&
    el("code.signature", method.name.split(/(?<=[,(:])/).map(part => [part, el("wbr")]));

export const nodeLink = (node, params) => el("a", {href: hrefOfNode(node, params)}, nameOf(node.method));

export function stateSign(state) {
  const {sign, label} = STATES[state];
  return el(`span.sign.${state}`, {"role": "img", "aria-label": label, "title": label}, sign);
}

export function tierTag({variant, old}) {
  return [variant !== "any" && el("span.tag", variant), old && el("span.tag", "only in the old script")];
}

export const markTag = call => verdictOn(call) && el("span.tag.mark", verdictOn(call));

export const heatTag = samples => samples > 0 && el("span.hot", percentOf(samples));

export const timeChangeTag = (time, trend) =>
  time && el(`span.tag.trend.${trendClass(trend)}`, trendSign(trend), withArrows(time));

export const trendLegend = () =>
  el("span.legend",
    el("span", el("span.swatch.slower.by3"), "▲ Slower"), el("span", el("span.swatch.faster.by3"), "▼ Faster"),
    el("span", el("span.swatch.steady"), "Within chance, or not comparable"));

export const filterNote = () =>
  recording.filters && [" This page has only what passes ", el("code", recording.filters), "."];

// One line for a call, which says where it is made.
export const siteLink = call =>
  el("a.site", {href: hrefOfNode(call)},
    stateSign(stateOf(call)), nameOf(call.root.method), tierTag(call.root.compilation),
    el("span.place", siteOf(call)), heatTag(call.samples));

export const meter = (fraction, state) =>
  el("span.meter", el(`span.${state}`, {style: {width: `${100 * fraction}%`}}));

// A count that leads to what it counts.
export const countLink = (count, href, text = grouped(count)) =>
  (count ? el("a", {href}, text) : el("span.faint", "0"));

export const tile = (label, figure, href, state) =>
  el(href ? "a.tile" : "div.tile", {href}, el("span.label", state && stateSign(state), label), el("strong", figure));

export const card = (heading, ...content) => el("section.card", el("h2", heading), content);

// A list of [term, description]. Those with no description are left out.
export const facts = pairs =>
  el("dl.facts", pairs.filter(([, value]) => value).map(([term, value]) => [el("dt", term), el("dd", value)]));

// The clipboard can be closed to a page. The text is then selected, for the reader to copy.
async function copyText(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch (error) {
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), COPIED_NOTICE_MS);
}

export function commandBox(text) {
  const code = el("code", text);
  const button = el("button", {"aria-live": "polite", "onclick": () => copyText(code, button)}, "Copy");
  return el("div.command", button, code);
}

// Radio buttons that look like one switch. `options` are [value, label].
export function choice(name, legend, options, current, onChoose) {
  const option = ([value, label]) =>
    el("label",
      el("input", {type: "radio", name, value, checked: value === current, onchange: () => onChoose(value)}),
      el("span", label));
  return el("div.choice", {"role": "radiogroup", "aria-label": legend}, options.map(option));
}

// A switch for a parameter of the URL. `options` have a key and a label, and the first is the default.
export function routeSwitch(param, label, options) {
  const value = () => options.find(option => option.key === route.params[param]) || options[0];
  const pairs = options.map(option => [option.key, option.label]);
  const element = choice(param, label, pairs, value().key, key => chooseInRoute(param, key));
  const update = () => (element.querySelector(`[value=${value().key}]`).checked = true);
  return {element: options.length > 1 && el("span.toolbar", el("span.note", label), element), value, update};
}

// `hints` are [key, effect].
export const keyHints = hints =>
  el("p.legend.wide-only", hints.map(([key, effect]) => el("span", el("kbd", key), effect)));

// keepingFocus gives the focus back to a button that was drawn anew, by its id.
export function markButtons(call) {
  const button = (verdict, label) =>
    el("button", {
      "id": `${verdict}-${call.id}`,
      "aria-pressed": String(verdictOn(call) === verdict),
      "onclick": () => toggleMark(call, verdict),
    }, label);
  return canMark(call) && el("span.verdicts", button("force", "Force"), button("veto", "Veto"));
}
