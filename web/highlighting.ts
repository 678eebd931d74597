// Colours the lines in sight. No token of LC-3 assembly spans lines, so it needs no parser.
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Mnemonic } from "./assistance";

const TOKEN = /;.*|"(?:\\.|[^"\\])*"?|[^\s,;:"]+/g;
const NUMBER = /^(?:#?[-+]?\d+|0?x-?[\da-f]+|b-?[01]+)$/i;

export function highlighting(mnemonics: Mnemonic[]): Extension {
  const opcodes = new Set(mnemonics.map(([name]) => name.toUpperCase()));
  const kindOf = (token: string): string => {
    if (token.startsWith(";")) return "comment";
    if (token.startsWith('"')) return "string";
    if (opcodes.has(token.toUpperCase())) return token.startsWith(".") ? "directive" : "opcode";
    if (/^r[0-7]$/i.test(token)) return "register";
    return NUMBER.test(token) ? "number" : "label";
  };
  const decorator = new MatchDecorator({
    regexp: TOKEN,
    decoration: ([token]) => Decoration.mark({ class: `token-${kindOf(token)}` }),
  });
  return ViewPlugin.define(
    (view) => ({
      tokens: decorator.createDeco(view),
      update(update: ViewUpdate) {
        this.tokens = decorator.updateDeco(update, this.tokens);
      },
    }),
    { decorations: ({ tokens }) => tokens },
  );
}
