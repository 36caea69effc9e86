// Usage: node lint_css.js FILE...
// Reports syntax errors, unknown properties, values that do not fit their property, and variables that are never set.
/* eslint-env node */
"use strict";
const fs = require("fs");
const css = require("css-tree");

const sheets = process.argv.slice(2).map(filename => ({filename, text: fs.readFileSync(filename, "utf8")}));
const isSet = variable => sheets.some(sheet => sheet.text.includes(`${variable}:`));

function complain(filename, line, message) {
  console.error(`${filename}:${line}: ${message.split("\n")[0]}`);
  process.exitCode = 1;
}

// A value with a variable or a calculation is beyond css-tree, so only its property is checked.
function faultOf({property, value}) {
  const text = css.generate(value);
  const unset = (text.match(/(?<=var\()--[\w-]+/g) || []).find(variable => !isSet(variable));
  if (unset) return new Error(`${unset} is never set`);
  if (property.startsWith("--")) return null;
  if (/\b(var|max|clamp)\(/.test(text)) return css.lexer.checkPropertyName(property);
  return css.lexer.matchProperty(property, value).error;
}

for (const {filename, text} of sheets) {
  const tree = css.parse(text, {positions: true, onParseError: error => complain(filename, error.line, error.message)});
  css.walk(tree, node => {
    const fault = node.type === "Declaration" && faultOf(node);
    if (fault) complain(filename, node.loc.start.line, fault.message);
  });
}
