// Finding methods by what a programmer types: a pattern of the command, a name as the source has it, or some words.
import {itemsOf, takeApart, typeWords, typesFit, withOperatorsAsWords, wordsOf} from "./name_parts.js";
import {recording} from "./recording.js";

// How well a method matches, the best first. 0 is no match.
const [AS_LABELLED, EXACT, NEARLY_EXACT, IN_LABEL, IN_NAME] = [1, 2, 3, 4, 5];

const TOKEN = /^[0-9a-f]{8}(:[0-9a-f]{8})?$/;
const SUGGESTIONS = 3;
const LETTERS_FOR_EACH_TYPO = 4;

export const isExactRank = rank => rank === AS_LABELLED || rank === EXACT;
export const RANK_COUNT = IN_NAME + 1;

let searchTexts = null;
const partsByMethod = new Map();

// A search does this itself, if nobody has.
export function prepareSearch() {
  const fold = text => (text.includes("operator") ? withOperatorsAsWords(text) : text).toLowerCase();
  searchTexts = searchTexts ||
    recording.methods.map(method => ({method, name: fold(method.name), label: fold(method.label)}));
}

function partsOf(method) {
  if (!partsByMethod.has(method)) partsByMethod.set(method, takeApart(method.name));
  return partsByMethod.get(method);
}

// ---- A query ----

const globSource = glob => glob.replace(/[^\w*?]/g, letter => `\\${letter}`).replace(/\*+/g, ".*").replace(/\?/g, ".");

// The source leaves out what a compiler puts before a property's name, and the class that holds an async body.
const pathSource = path =>
  `(^|\\.)${path.split(".").map(scope => `(get_|set_|basic_)?${globSource(scope)}`).join("\\.")}`;

function parseQuery(text) {
  const plain = withOperatorsAsWords(text).trim();
  const [, isNew, assembly, name] = /^(new\s+)?(?:([^\s!(<]+)!)?=?(.*?)(?: #\d+)?$/s.exec(plain);
  const {path, typeArguments, parameters} = takeApart(name);
  const words = wordsOf(path);
  const last = path.slice(path.lastIndexOf(".") + 1);
  return {
    whole: plain.toLowerCase().replace(/^=/, ""),
    isNew,
    assembly: assembly && new RegExp(`^${globSource(assembly)}$`, "i"),
    words,
    typeArguments,
    parameters,
    argumentWords: typeArguments.flatMap(typeWords),
    parameterWords: (parameters || []).flatMap(typeWords),
    // It is far quicker to rule a name out by its words than to take it apart.
    mayBeExact: new RegExp(/^\w+$/.test(last) ? `(\\b|_)${last}\\b` : ""),
    asMethod: new RegExp(pathSource(path) + (isNew ? "\\.[^.]*$" : "(\\.d__\\d+\\.movenext)?$")),
    asClass: new RegExp(`${pathSource(path)}\\.[^.]*$`),
  };
}

const isConstructor = ({owner, member}) => member === ".ctor" || owner.includes(member.replace(/<.*/, ""));

// Null if the script does not give the method's parameters.
function bracketsFit(method, {typeArguments, parameters}) {
  if (!typeArguments.length && !parameters) return true;
  const own = partsOf(method);
  if (!typesFit(own.typeArguments, typeArguments)) return false;
  if (!parameters || !own.parameters) return parameters ? null : true;
  const isOpenEnded = parameters.length > 0 && parameters[parameters.length - 1].trim() === "*";
  return (isOpenEnded || parameters.length === own.parameters.length) && typesFit(own.parameters, parameters);
}

function isInAssembly(method, {assembly, words}) {
  return !assembly || (method.assembly ? assembly.test(method.assembly) : words.length > 0);
}

const parametersIn = name => name.slice(name.indexOf("("), name.lastIndexOf(")"));

function hasAll(text, words) {
  for (const word of words) {
    if (!text.includes(word)) return false;
  }
  return true;
}

function rankOf({method, name, label}, query) {
  if (label === query.whole || name === query.whole) return AS_LABELLED;
  if (!hasAll(name, query.words)) return 0;
  if (!isInAssembly(method, query) || (query.isNew && !isConstructor(method))) return 0;
  const path = query.words.length > 0 && query.mayBeExact.test(name) ? partsOf(method).path : "";
  const isNamed = path && query.asMethod.test(path);
  const isInClass = path && query.asClass.test(path);
  const hasBracketWords = hasAll(label, query.argumentWords) &&
    (!query.parameterWords.length || hasAll(parametersIn(name), query.parameterWords));
  const fit = (isNamed || isInClass || !hasBracketWords) && query.words.length > 0 && bracketsFit(method, query);
  if (isNamed && fit !== false) return fit ? EXACT : NEARLY_EXACT;
  if (!fit && !hasBracketWords) return 0;
  if (isNamed || (isInClass && fit)) return NEARLY_EXACT;
  return hasAll(label, query.words) ? IN_LABEL : IN_NAME;
}

function ranksOfItem(text) {
  const query = parseQuery(text);
  const isToken = TOKEN.test(query.whole);
  const ranks = new Uint8Array(searchTexts.length);
  searchTexts.forEach((texts, i) => {
    ranks[i] = isToken && (texts.method.token || "").startsWith(query.whole) ? EXACT : rankOf(texts, query);
  });
  return ranks;
}

// Spaces may divide words that must all occur, or a list of patterns. It is a list if each item names a method.
function addItems(ranks, text) {
  const items = itemsOf(text);
  if (items.length < 2 || /^(new|operator)\s/.test(text)) return;
  const lists = [];
  for (const item of items) {
    lists.push(ranksOfItem(item));
    if (!lists[lists.length - 1].some(isExactRank)) return;
  }
  for (const list of lists) {
    list.forEach((rank, i) => {
      if (isExactRank(rank) && (!ranks[i] || ranks[i] > NEARLY_EXACT)) ranks[i] = NEARLY_EXACT;
    });
  }
}

let lastSearch = {text: null, ranks: null};

// Each method's rank, by its index: 0 if it does not match, and else the lower the better.
export function searchRanks(text) {
  if (lastSearch.text !== text) {
    prepareSearch();
    lastSearch = {text, ranks: ranksOfItem(text)};
    addItems(lastSearch.ranks, text.trim());
  }
  return lastSearch.ranks;
}

// ---- Suggestions ----

// The letters to add, drop, change or swap.
function editDistance(a, b) {
  let [older, above] = [[], [...Array(b.length + 1).keys()]];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    [older, above] = [above, row];
  }
  return above[b.length];
}

let vocabulary = null;

// The word itself if some name has it, or else the closest word of any label; or "".
function corrected(word) {
  if (searchTexts.some(({name}) => name.includes(word))) return word;
  vocabulary = vocabulary || new Set(wordsOf(searchTexts.map(({label}) => label).join(" ").replace(/\b[gs]et_/g, "")));
  let best = {word: "", distance: Math.min(Math.ceil(word.length / LETTERS_FOR_EACH_TYPO), 3) + 1};
  for (const known of vocabulary) {
    const isNear = Math.abs(known.length - word.length) < best.distance && known.slice(0, 2).includes(word[0]);
    const distance = isNear ? editDistance(word, known) : Infinity;
    if (distance < best.distance) best = {word: known, distance};
  }
  return best.word;
}

// A few methods for a query that matches none. It drops ever more of the query.
export function suggestedMethods(text) {
  const words = parseQuery(text).words.map(corrected).filter(Boolean);
  for (const attempt of new Set([words.join("."), words[words.length - 1], words[0]].filter(Boolean))) {
    const ranks = ranksOfItem(attempt);
    const found = recording.methods.filter(method => ranks[method.index]);
    if (found.length) return found.sort((a, b) => ranks[a.index] - ranks[b.index]).slice(0, SUGGESTIONS);
  }
  return [];
}
