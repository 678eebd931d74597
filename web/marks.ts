// Breakpoints, the current line, and each line's address and word.
import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { analysis, hex, lineAt } from "./analysis";

/** Line numbers, counted from 1. */
export interface Marks {
  breakpoints: number[];
  current: number | null;
}

export const setMarks = StateEffect.define<Marks>();

const currentLine = Decoration.line({ class: "current-line" });

export const marks = StateField.define<Marks>({
  create: () => ({ breakpoints: [], current: null }),
  update: (value, { effects }) => effects.find((effect) => effect.is(setMarks))?.value ?? value,
  provide: (field) =>
    EditorView.decorations.compute([field, "doc"], (state) => {
      const { current } = state.field(field);
      return current === null ? RangeSet.empty : RangeSet.of(currentLine.range(lineAt(state, current).from));
    }),
});

class TextMarker extends GutterMarker {
  constructor(
    private readonly text: string,
    override readonly elementClass = "",
  ) {
    super();
  }

  override eq(other: TextMarker): boolean {
    return other.text === this.text && other.elementClass === this.elementClass;
  }

  override toDOM(): Node {
    return document.createTextNode(this.text);
  }
}

export function breakpointGutter(toggle: (line: number) => void): Extension {
  return gutter({
    class: "breakpoint-gutter",
    lineMarker({ state }, { from }) {
      const { breakpoints, current } = state.field(marks);
      const { number } = state.doc.lineAt(from);
      return new TextMarker(number === current ? "▶" : "", breakpoints.includes(number) ? "breakpoint" : "");
    },
    lineMarkerChange: ({ state, startState }) => state.field(marks) !== startState.field(marks),
    domEventHandlers: {
      click({ state }, { from }) {
        toggle(state.doc.lineAt(from).number);
        return true;
      },
    },
  });
}

export const addressGutter: Extension = gutter({
  class: "address-gutter",
  lineMarker({ state }, { from }) {
    const { number } = state.doc.lineAt(from);
    const found = state.field(analysis).words.find(([line]) => line === number);
    return found ? new TextMarker(`x${hex(found[1])} ${hex(found[2])}`) : null;
  },
  lineMarkerChange: ({ state, startState }) => state.field(analysis) !== startState.field(analysis),
  initialSpacer: () => new TextMarker("x0000 0000"),
});
