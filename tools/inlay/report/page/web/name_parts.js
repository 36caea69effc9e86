// Takes a name apart, whether a compiler printed it or a person typed it, so that the two can be compared.

const OPERATOR = /\boperator\s*(\(\)|\[\]|<=>|<<=?(?!\w)|>>=?|->\*?|&&|\|\||\+\+|--|[-+*/%^&|~!=<>,]=?)/g;
const FULL_WIDTH = 0xfee0;

// Source code does not mention these.
const UNSPOKEN = /\(anonymous namespace\)::|\b(__1|__cxx11|__ndk1)::|\[abi:\w+\]|`\d+/g;

// An operator's sign becomes its full-width twin, so that it is no bracket and no wildcard, but part of a word.
export const withOperatorsAsWords = text =>
  text.replace(OPERATOR, (all, sign) =>
    `operator${[...sign].map(letter => String.fromCharCode(letter.charCodeAt(0) + FULL_WIDTH)).join("")}`);

// In small letters.
export const wordsOf = text => text.toLowerCase().match(/[^\0-/:-@[-^`{-\x7f…]+/g) || [];

// Gives the items of the list that opens at `start`, and where it closes. A query may end before it does.
function readList(text, start) {
  const items = [""];
  let end = start + 1;
  for (let depth = 0; end < text.length; end++) {
    if ("(<[".includes(text[end])) depth++;
    if (")>]".includes(text[end]) && depth-- === 0) break;
    if (text[end] === "," && depth === 0) items.push("");
    else items[items.length - 1] += text[end];
  }
  return {items: items.join("").trim() ? items : [], end};
}

// The parts of a text between the spaces that are outside brackets.
export function itemsOf(name) {
  const text = withOperatorsAsWords(name);
  const items = [""];
  for (let at = 0; at < text.length; at++) {
    const end = "(<[".includes(text[at]) ? readList(text, at).end : at;
    if (text[at] === " ") items.push("");
    else items[items.length - 1] += text.slice(at, end + 1);
    at = end;
  }
  return items.filter(Boolean);
}

// Gives {path, typeArguments, parameters}. The path has the scopes and the method in small letters, with dots
// between them. The other two are lists of types, but `parameters` is null if the name does not give them.
export function takeApart(name) {
  const text = withOperatorsAsWords(name).replace(UNSPOKEN, "");
  const parts = {path: "", typeArguments: [], parameters: null};
  for (let at = 0; at < text.length && !parts.parameters; at++) {
    if (!"(<[".includes(text[at])) {
      parts.path += text[at];
      continue;
    }
    const {items, end} = readList(text, at);
    const isMadeUp = text[at] === "(" ? at === 0 && text[end + 1] === ":" : at === 0 || ".:+".includes(text[at - 1]);
    const isLocalScope = /^( const)?::/.exec(text.slice(end + 1));
    if (isMadeUp) parts.path += `${items.join("")}.`;
    else if (text[at] !== "(") parts.typeArguments.push(...items);
    else if (!isLocalScope) parts.parameters = items;
    at = end + (text[at] === "(" && isLocalScope ? isLocalScope[0].length - 2 : 0);
  }
  parts.path = parts.path.toLowerCase().split(/[.:+\s]+/).filter(Boolean).join(".");
  return parts;
}

// ---- Types ----

const TYPE_PARAMETER = /\bT(?:[A-Z][a-z]\w*|\d)?\b/g;
const PRIMITIVE = /^(bool|char|s?byte|u?short|n?u?int|u?long|float|double|decimal)$/;

// How a compiler may print what the source spells otherwise.
const PRINTED_TYPES = new Map(Object.entries({
  bool: "ubyte", byte: "ubyte", sbyte: "byte", char: "ushort", int32: "int", int64: "long", boolean: "bool",
  nint: "long", string: "basic_string",
}));

// The words of a type that say which it is.
export const typeWords = type => wordsOf(type.replace(TYPE_PARAMETER, "")).filter(word => word !== "const");

function typeFits(printed, typed) {
  if (/^\s*(ref|out|in)\s/.test(typed) && printed === "byref") return true;
  const words = typeWords(typed);
  if (words.length && printed.endsWith("[]") !== typed.includes("[]")) return false;
  const own = wordsOf(/[<[]./.test(typed) ? printed : printed.replace(/[<[].*/, ""));
  // One body serves for every class that a generic method is given.
  const fits = word =>
    own.includes(word) || own.includes(PRINTED_TYPES.get(word)) || (own.includes("__canon") && !PRIMITIVE.test(word));
  const mayEndInName = /\s\w+$/.test(typed) && words.length > 1 && !PRIMITIVE.test(words[words.length - 1]);
  return words.every(fits) || (mayEndInName && words.slice(0, -1).every(fits));
}

// Whether each type that was typed fits the one that the compiler printed in its place.
export const typesFit = (printed, typed) =>
  typed.length <= printed.length && typed.every((type, i) => typeFits(printed[i], type));
