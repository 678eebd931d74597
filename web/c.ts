// What the editor knows of C: its tokens, its comments and its indentation.
import { StreamLanguage, bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { c as mode } from "@codemirror/legacy-modes/mode/clike";
import { EditorState } from "@codemirror/state";
import type { Syntax } from "./analysis";

export function c(): Syntax {
  return {
    extension: [StreamLanguage.define(mode), EditorState.tabSize.of(4), indentUnit.of("    "), indentOnInput(), bracketMatching()],
    wordCharacters: "\\w",
    ignoresCase: false,
    // A finished string is blanked and not cut, since code may follow it on the line.
    codeOf: (line) => line.replace(/"(?:\\.|[^"\\])*"/g, (text) => " ".repeat(text.length)).replace(/(?:\/[/*]|"|^\s*\* ).*/, ""),
    expected: (_, typed) => (/^\d/.test(typed) ? "nothing" : "either"),
  };
}
