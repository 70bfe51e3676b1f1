// Reads a query in the language of query.py. A reader's slip, such as an open quote, is passed over.
import { TITLE_FIELDS } from "./word-rules.js";
import { phrasesFor } from "./words.js";

const TITLE = new RegExp(`^(?:${TITLE_FIELDS}):$`, "i");
const TOKEN = new RegExp(`"[^"]*"?|[()]|-(?=[^\\s\\d)-])|(?:${TITLE_FIELDS}):|[^\\s()"]+`, "gi");

// A node has `all`, `any` or `not`, or is a term with its `phrases`. With no word it is null.
export function parse(query) {
  const tokens = query.normalize("NFC").replace(/[“”„«»]/g, '"').match(TOKEN) ?? [];
  const group = (kind, nodes) => (nodes.length > 1 ? { [kind]: nodes } : (nodes[0] ?? null));

  function unit(inHeadline) {
    const token = tokens[0] === ")" ? undefined : tokens.shift();
    if (token === undefined || token === "AND" || token === "OR") return null;
    if (token === "(") return [either(inHeadline), tokens.shift()][0];
    if (TITLE.test(token)) return unit(true);
    if (token === "NOT" || token === "-") {
      const node = unit(inHeadline);
      return node && { not: node };
    }
    const phrases = phrasesFor(token.replaceAll('"', ""), token[0] === '"');
    return phrases.length ? { phrases, inHeadline, written: token } : null;
  }

  function both(inHeadline) {
    const nodes = [];
    while (tokens.length && tokens[0] !== "OR" && tokens[0] !== ")") nodes.push(unit(inHeadline));
    return group("all", nodes.filter(Boolean));
  }

  function either(inHeadline) {
    const nodes = [both(inHeadline)];
    while (tokens[0] === "OR" && tokens.shift()) nodes.push(both(inHeadline));
    return group("any", nodes.filter(Boolean));
  }

  const parts = [either(false)];
  while (tokens.shift()) parts.push(either(false));
  return group("all", parts.filter(Boolean));
}

// The terms that a story is wanted for.
export function wantedTerms(node, isNegated = false) {
  if (node.phrases) return isNegated ? [] : [node];
  if (node.not) return wantedTerms(node.not, !isNegated);
  return (node.all ?? node.any).flatMap((child) => wantedTerms(child, isNegated));
}
