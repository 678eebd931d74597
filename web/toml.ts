// What the editor knows of exercise and course files.
import { StreamLanguage } from "@codemirror/language";
import { toml as mode } from "@codemirror/legacy-modes/mode/toml";
import { EditorView } from "@codemirror/view";
import type { Syntax } from "./analysis";

export function toml(): Syntax {
  return {
    extension: [StreamLanguage.define(mode), EditorView.editorAttributes.of({ class: "never-runs" })],
    wordCharacters: "\\w",
    ignoresCase: false,
    codeOf: (line) => line.replace(/["'#].*/, ""),
    expected: () => "either",
  };
}
