// What the assembler made of the text. Offsets count UTF-16 units, and lines count from 1.
import type { Diagnostic } from "@codemirror/lint";
import { type EditorState, type Line, StateEffect, StateField } from "@codemirror/state";

export interface Analysis {
  problems: Problem[];
  labels: Label[];
  words: [line: number, address: number, firstWord: number][];
}

export interface Problem {
  from: number;
  to: number;
  severity: "error" | "warning";
  message: string;
}

export type Label = [name: string, line: number, address: number];

export const hex = (word: number): string => word.toString(16).toUpperCase().padStart(4, "0");

export const setAnalysis = StateEffect.define<Analysis>();

export const analysis = StateField.define<Analysis>({
  create: () => ({ problems: [], labels: [], words: [] }),
  update: (value, { effects }) => effects.find((effect) => effect.is(setAnalysis))?.value ?? value,
});

export function toDiagnostic(problem: Problem, length: number): Diagnostic {
  return { ...problem, from: Math.min(problem.from, length), to: Math.min(problem.to, length) };
}

export function lineAt({ doc }: EditorState, number: number): Line {
  return doc.line(Math.max(1, Math.min(number, doc.lines)));
}
