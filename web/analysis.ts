// What a language tells the editor. Offsets count UTF-16 units, and lines count from 1.
import type { Diagnostic } from "@codemirror/lint";
import { type EditorState, type Extension, type Line, StateEffect, StateField } from "@codemirror/state";

export interface Keyword {
  name: string;
  operands: string;
  summary: string;
}

/** Something that the file defines. */
export interface Name {
  name: string;
  line: number;
  detail: string;
}

export interface Analysis {
  problems: Diagnostic[];
  names: Name[];
}

/** The part of a language that must answer at each key, and so cannot wait for the model. */
export interface Syntax {
  extension: Extension;
  /** The characters of a word, as a class in a regular expression. */
  wordCharacters: string;
  ignoresCase: boolean;
  /** A line up to its comment or string. */
  codeOf(line: string): string;
  expected(wordsBefore: string[], typed: string, isAtMargin: boolean): "keyword" | "name" | "either" | "nothing";
}

/** A piece of state that only ever takes a whole new value, and the effect that gives it one. */
export function replaceable<T>(initial: T): { field: StateField<T>; set: (value: T) => StateEffect<T> } {
  const effect = StateEffect.define<T>();
  const field = StateField.define<T>({
    create: () => initial,
    update: (value, { effects }) => effects.reduce((old, next) => (next.is(effect) ? next.value : old), value),
  });
  return { field, set: (value) => effect.of(value) };
}

export const names = replaceable<Name[]>([]);

export function lineAt({ doc }: EditorState, number: number): Line {
  return doc.line(Math.max(1, Math.min(number, doc.lines)));
}
