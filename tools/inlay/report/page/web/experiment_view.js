// The marked calls, and the command and the script that try them.
import {el, fill} from "./dom.js";
import {marks, placedMarks, removeMarks, toggleMark} from "./marks.js";
import {ancestorsOf, recording} from "./recording.js";
import {hrefOf, keepInRoute} from "./route.js";
import {
  RULES_FILE, commandWithRules, currentScope, judgedMarks, rulesOfMarks, rulesYaml,
} from "./rules.js";
import {card, choice, commandBox, markButtons, nameOf, nodeLink, stateSign, tierTag} from "./widgets.js";
import {counted, reasonOf, siteOf, stateOf} from "./words.js";

const SCOPES = [
  ["site", "At its site", "Each rule applies to the marked call alone, whenever the same method is compiled."],
  ["method", "In its method", "Each rule applies to every call of the callee, while the same method is compiled."],
  ["everywhere", "Everywhere", "Each rule applies to every call of the callee in the program."],
];

function whyNoEffect({call, verdict, overrider, vetoedAbove}) {
  if (overrider) return `No effect: the later ${overrider.verdict} of ${overrider.call.method.label} overrides it.`;
  if (vetoedAbove) return `No effect here: it is inside ${vetoedAbove.method.label}, which is vetoed.`;
  if (verdict === "veto") return call.outcome === "refused" && "It was not inlined anyway.";
  return call.outcome === "inlined" ? "It was inlined anyway." : call.force;
}

// What the reader should know of one of the judgedMarks.
export function cautionsFor(mark) {
  const guess = [...ancestorsOf(mark.call), mark.call].find(node => node.traits.includes("guarded"));
  return [
    whyNoEffect(mark),
    guess && `It rests on the guess of ${guess.method.label}, and does nothing in a run that guesses otherwise.`,
    currentScope() === "site" && mark.call.ruleIsInexact &&
      "Its rule also applies to another call, which no rule can tell from it.",
  ].filter(Boolean).map(sentence => el("div.caution", sentence));
}

function markRow(mark) {
  const {call, verdict} = mark;
  return el("tr",
    el("td.main.signed", stateSign(stateOf(call)), nodeLink(call), el("div.note", reasonOf(call)), cautionsFor(mark)),
    el("td.main.caller", nameOf(call.root.method), tierTag(call.root.compilation), el("div.note", siteOf(call))),
    el("td.number", markButtons(call),
      el("button.remove", {"aria-label": "Remove the mark", "onclick": () => toggleMark(call, verdict)}, "✕")));
}

function marksTable() {
  const headings = el("tr", el("th.main", "Callee"), el("th.main.caller", "Compiled into"), el("th.number", "Mark"));
  return el("section.card.flush",
    el("table.listing.marks", el("thead", headings), el("tbody", judgedMarks().map(markRow))),
    el("p.more", counted(placedMarks().length, "marked call"),
      el("button", {id: "clear", onclick: () => removeMarks(() => true)}, "Remove all")));
}

function strayMarks() {
  const count = marks.size - placedMarks().length;
  return count > 0 && el("section.card.toolbar.stray",
    el("span.caution", `Left out: ${counted(count, "mark")} whose call is not in this recording, or whose caller `,
      "was edited so that the call cannot be told from its namesakes."),
    el("button.last", {onclick: () => removeMarks(mark => !mark.call)}, "Remove"));
}

// The page is made to be shared, so these words stand for the parts of the command line that it leaves out.
const PLACEHOLDERS = [
  ["COMMAND", /-- COMMAND$/, () =>
    `the command that ${recording.host.can_be_timed ? "runs" : "compiles"} your program`],
  ["FOLDER", / '?FOLDER\//, () => "the program's folder"],
  ["ARGUMENTS", / ARGUMENTS$/, () => "the rest of its command line"],
];

const commandNote = () => [
  !recording.host.can_be_timed
    ? "It builds with and without the marks, and compares the sizes. Add --run to time the program too."
    : "It says which decisions really changed, and gives the speed-up with a 95% interval.",
  ...PLACEHOLDERS.filter(([, pattern]) => pattern.test(recording.program))
    .map(([word, , meaning]) => ` Put ${meaning()} in place of ${word}.`),
];

function commandCard() {
  const [scope, , sentence] = SCOPES.find(([value]) => value === currentScope());
  const rules = rulesOfMarks();
  const href = `data:application/yaml;charset=utf-8,${encodeURIComponent(rulesYaml(rules))}`;
  return card("Measure it",
    el("div.toolbar", choice("scope", "Where a mark applies", SCOPES, scope, value => keepInRoute({scope: value})),
      el("span.note", sentence)),
    commandBox(commandWithRules(rules)),
    el("p.note", commandNote()),
    el("div.toolbar", el("a.button.primary", {href, download: RULES_FILE}, "Download the rules"),
      el("span.note", "Then run ", el("code", `inlay try ${RULES_FILE} ${recording.program}`))));
}

const noMarks = () =>
  el("section.card.empty",
    el("p", "No call is marked yet. Select a call in a method, and press Force or Veto."),
    el("a.button", {href: hrefOf("calls", {outcome: "refused", tier: "final"})}, "List the calls to choose from"));

export function experimentView() {
  const body = el("div.stack");
  return {
    title: "Experiment",
    element: el("div", el("h1", "Experiment"),
      el("p.intro", "Force or veto calls, and measure whether the program gets faster.",
        recording.host.can_be_timed && " No rebuild is needed."), body),
    update: () => fill(body, strayMarks(), placedMarks().length ? [marksTable(), commandCard()] : noMarks()),
  };
}
