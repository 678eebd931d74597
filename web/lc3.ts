// What the editor knows of LC-3 assembly: its tokens, its comments, and what may be typed where.
import { StreamLanguage } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import type { Keyword, Syntax } from "./analysis";

const NUMBER = /^(?:#?[-+]?\d+|0?x-?[\da-f]+|b-?[01]+)$/i;
const REGISTER = /^r[0-7]$/i;

export function lc3(keywords: Keyword[]): Syntax {
  const opcodes = new Set(keywords.map(({ name }) => name.toUpperCase()));
  const isOpcode = (word: string): boolean => opcodes.has(word.toUpperCase());
  const language = StreamLanguage.define<unknown>({
    languageData: { commentTokens: { line: ";" } },
    token(stream) {
      if (stream.match(/^;.*/)) return "comment";
      if (stream.match(/^"(?:\\.|[^"\\])*"?/)) return "string";
      if (!stream.match(/^[^\s,;:"]+/)) {
        stream.next();
        return null;
      }
      const word = stream.current();
      if (isOpcode(word)) return word.startsWith(".") ? "meta" : "keyword";
      if (REGISTER.test(word)) return "atom";
      return NUMBER.test(word) ? "number" : null;
    },
  });
  return {
    extension: [language, EditorState.tabSize.of(8)],
    wordCharacters: "[.\\w]",
    ignoresCase: true,
    codeOf: (line) => line.replace(/[;"].*/, ""),
    expected(wordsBefore, typed, isAtMargin) {
      if (REGISTER.test(typed) || NUMBER.test(typed)) return "nothing";
      if (wordsBefore.some(isOpcode)) return "name";
      // A word at the margin is most likely a new label.
      return isAtMargin && !typed.startsWith(".") ? "nothing" : "keyword";
    },
  };
}
