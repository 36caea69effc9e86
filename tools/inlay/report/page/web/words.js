// How numbers, outcomes and places are put into words.
import {recording} from "./recording.js";

const numberFormat = new Intl.NumberFormat("en");

export const grouped = number => numberFormat.format(number);
export const signed = number => (number > 0 ? "+" : number < 0 ? "−" : "") + grouped(Math.abs(number));
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = share => (share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);
export const shareOf = samples => (recording.heat.all ? Math.min(samples / recording.heat.all, 1) : 0);

export const percentOf = samples => percent(shareOf(samples));
export const withArrows = text => text.replaceAll(" -> ", " → ");
export const asSentence = clause => `${withArrows(clause).replace(/^./, letter => letter.toUpperCase())}.`;

// The sign says what the colour says, for those who cannot tell the colours apart.
export const STATES = {
  root: {sign: "◆", label: "Compiled method"},
  inlined: {sign: "✓", label: "Inlined"},
  refused: {sign: "✕", label: "Not inlined"},
  missed: {sign: "↷", label: "Called when the guess fails"},
  gained: {sign: "+", label: "Inline gained"},
  lost: {sign: "−", label: "Inline lost"},
  gone: {sign: "○", label: "Only in the old script"},
};

export const stateOf = node => node.change || node.outcome;

// A trend runs from -3 to 3, and is 0 for a change in time that may be chance.
export const trendClass = trend => (trend ? `${trend > 0 ? "slower" : "faster"}.by${Math.abs(trend)}` : "steady");
export const trendSign = trend => (trend > 0 ? "▲ " : trend < 0 ? "▼ " : "");

export const sharedTimeNote = () =>
  `The ${recording.host.compiler}'s map of its code cannot tell which of several methods this time belongs to.`;

const TRAITS = {
  "guarded": "The compiler guessed the target of a virtual call, and tests the guess first.",
  "devirtualized": "The compiler turned a virtual call into a direct one.",
  "unboxed": "The call was made on the value itself, and not on a boxed copy.",
  "force-inline": "The callee has the attribute that asks for inlining.",
  "in-loop": "The call is in a loop of its caller.",
  "tail-call": "The call became a jump, so the caller loses its frame.",
  "long-running": "The time is in the callee's own loops, so the call costs little.",
  "other-guess": "It changed because the compiler guessed another target, not by a decision.",
  "uncertain-pair": "The calls of the caller changed, so the pairing of this one is uncertain.",
};

export const notesOn = node => node.traits.map(word => TRAITS[word]);

// The nouns of the script's compiler. Its `code` is what a callee's size measures, if it says.
export const assemblyNoun = () => recording.host.unit.replace(/^./, letter => letter.toUpperCase());
export const sizeHeading = unit => `${recording.host.code || "Body"} ${unit}`;
export const sizeOf = bytes => counted(bytes, "byte") + (recording.host.code ? ` of ${recording.host.code}` : "");

export const variantOf = ({variant}) => (variant === "any" ? "tier not stated" : variant);

export const placeOf = ({file, line}) => (file ? `${file.split(/[\\/]/).pop()}:${line}` : null);

// An offset is in the call's parent, which need not be the compiled method.
export function siteOf(call) {
  const within = call.parent === call.root ? "" : ` in ${call.parent.method.label}`;
  return placeOf(call) || (call.offset ? `offset ${call.offset}` : "any offset") + within;
}

// For a call that changed, the reasons of both scripts.
export function reasonOf(node) {
  if (node.traits.includes("other-guess")) return "the compiler guessed another target";
  if (node.change && !node.newReason) return `was: ${node.oldReason}`;
  return node.change ? [node.oldReason, node.newReason].filter(Boolean).join(" → ") : node.cause || "";
}
