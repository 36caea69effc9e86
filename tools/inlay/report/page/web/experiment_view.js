// The marked calls, and the command and the script that try them.
import {el, fill} from "./dom.js";
import {clearMarks, marks, toggleMark} from "./marks.js";
import {recording} from "./recording.js";
import {amendRoute, hrefOf, route} from "./route.js";
import {RULES_FILE, commandWithRules, experimentCommand, rulesOfMarks, rulesYaml} from "./rules.js";
import {card, choice, commandBox, markButtons, nameOf, nodeLink, stateSign, tierTag} from "./widgets.js";
import {counted, reasonOf, siteOf, stateOf} from "./words.js";

const SCOPES = [
  ["site", "At its site", "Each rule applies to the marked call alone, whenever the same method is compiled."],
  ["method", "In its method", "Each rule applies to every call of the callee, while the same method is compiled."],
  ["everywhere", "Everywhere", "Each rule applies to every call of the callee in the program."],
];

const INEXACT = "Its rule also applies to another call, which no rule can tell from it.";

function cautionFor(call, verdict) {
  if (verdict === "veto") return call.outcome === "refused" && "It was not inlined anyway.";
  if (call.outcome === "inlined") return "It was inlined anyway.";
  const explanation = recording.explanations.get(call.cause);
  return explanation ? explanation.force : null;
}

const markRow = ([call, verdict]) =>
  el("tr",
    el("td.main.signed", stateSign(stateOf(call)), nodeLink(call),
      el("div.note",
        [reasonOf(call), cautionFor(call, verdict), call.ruleIsInexact && INEXACT].filter(Boolean).join(". "))),
    el("td.main.caller", nameOf(call.root.method), tierTag(call.root.compilation), el("div.note", siteOf(call))),
    el("td.number", markButtons(call),
      el("button.remove", {"aria-label": "Remove the mark", "onclick": () => toggleMark(call, verdict)}, "✕")));

function marksTable() {
  const headings = el("tr", el("th.main", "Callee"), el("th.main.caller", "Compiled into"), el("th.number", "Mark"));
  return el("section.card.flush",
    el("table.listing.marks", el("thead", headings), el("tbody", [...marks].map(markRow))),
    el("p.more", counted(marks.size, "marked call"),
      el("button", {id: "clear", onclick: clearMarks}, "Remove all")));
}

// The page is made to be shared, so these words stand for the parts of the command line that it leaves out.
const PLACEHOLDERS = [
  ["COMMAND", /-- COMMAND$/, () =>
    `the command that ${recording.host.can_be_timed ? "runs" : "compiles"} your program`],
  ["FOLDER", / '?FOLDER\//, () => "the program's folder"],
  ["ARGUMENTS", / ARGUMENTS$/, () => "the rest of its command line"],
];

const commandNote = () => [
  !recording.host.can_be_timed ? "Time the program that it builds."
    : "It says which decisions really changed, and gives the speed-up with a 95% interval.",
  ...PLACEHOLDERS.filter(([, pattern]) => pattern.test(recording.program))
    .map(([word, , meaning]) => ` Put ${meaning()} in place of ${word}.`),
];

function commandCard() {
  const [scope, , sentence] = SCOPES.find(([value]) => value === route.params.scope) || SCOPES[0];
  const rules = rulesOfMarks(scope);
  const href = `data:application/yaml;charset=utf-8,${encodeURIComponent(rulesYaml(rules))}`;
  return card(recording.host.can_be_timed ? "Measure it" : "Build with it",
    el("div.toolbar", choice("scope", "Where a mark applies", SCOPES, scope, value => amendRoute({scope: value})),
      el("span.note", sentence)),
    commandBox(commandWithRules(rules)),
    el("p.note", commandNote()),
    el("div.toolbar", el("a.button.primary", {href, download: RULES_FILE}, "Download the rules"),
      el("span.note", "Then run ", el("code", `${experimentCommand()} ${RULES_FILE} ${recording.program}`))));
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
    update: () => fill(body, marks.size ? [marksTable(), commandCard()] : noMarks()),
  };
}
