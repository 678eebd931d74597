// Breakpoints, the current line, and the gutter that a run fills with each line's address.
import { type Extension, RangeSet } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, lineNumbers } from "@codemirror/view";
import { lineAt, replaceable } from "./analysis";

/** Line numbers, counted from 1. */
export interface Marks {
  breakpoints: number[];
  current: number | null;
}

export const marks = replaceable<Marks>({ breakpoints: [], current: null });
export const addresses = replaceable(new Map<number, string>());

const currentLine = Decoration.line({ class: "current-line" });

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

export function gutters(toggleBreakpoint: (line: number) => void): Extension {
  return [
    marks.field,
    addresses.field,
    EditorView.decorations.compute([marks.field, "doc"], (state) => {
      const { current } = state.field(marks.field);
      return current === null ? RangeSet.empty : RangeSet.of(currentLine.range(lineAt(state, current).from));
    }),
    gutter({
      class: "breakpoint-gutter",
      lineMarker({ state }, { from }) {
        const { breakpoints, current } = state.field(marks.field);
        const { number } = state.doc.lineAt(from);
        return new TextMarker(number === current ? "▶" : "", breakpoints.includes(number) ? "breakpoint" : "");
      },
      lineMarkerChange: ({ state, startState }) => state.field(marks.field) !== startState.field(marks.field),
      domEventHandlers: {
        click({ state }, { from }) {
          toggleBreakpoint(state.doc.lineAt(from).number);
          return true;
        },
      },
    }),
    lineNumbers(),
    gutter({
      class: "address-gutter",
      lineMarker({ state }, { from }) {
        const text = state.field(addresses.field).get(state.doc.lineAt(from).number);
        return text ? new TextMarker(text) : null;
      },
      lineMarkerChange: ({ state, startState }) => state.field(addresses.field) !== startState.field(addresses.field),
    }),
  ];
}
