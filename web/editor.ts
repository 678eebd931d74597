// The assembly editor: CodeMirror behind one small binding, whose other half is
// src/browser/editor.rs. It owns each file's text, caret and undo. All else is told to it.
import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, insertTab } from "@codemirror/commands";
import { linter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { type Analysis, analysis, lineAt, setAnalysis, toDiagnostic } from "./analysis";
import { type Mnemonic, assistance } from "./assistance";
import { highlighting } from "./highlighting";
import { type Marks, addressGutter, breakpointGutter, marks, setMarks } from "./marks";

/** Kept while the panel is closed, so that undo is too. */
const states = new Map<string, EditorState>();

/** Where the editor on the page sends what happens in it. */
let host: { onChange(text: string): void; onBreakpoint(line: number): void };

export class Editor {
  private readonly view: EditorView;
  private readonly mnemonics: Mnemonic[];
  private key = "";

  constructor(
    parent: HTMLElement,
    mnemonics: string,
    onChange: (text: string) => void,
    onBreakpoint: (line: number) => void,
  ) {
    host = { onChange, onBreakpoint };
    this.mnemonics = JSON.parse(mnemonics) as Mnemonic[];
    this.view = new EditorView({ parent });
  }

  /** Shows the file with this key. `text` is used only if the file is new, or was changed elsewhere. */
  show(key: string, text: string, readOnly: boolean): void {
    states.set(this.key, this.view.state);
    this.key = key;
    const kept = states.get(key);
    const isCurrent = kept !== undefined && kept.doc.toString() === text;
    this.view.setState(isCurrent ? kept : EditorState.create({ doc: text, extensions: this.extensions(readOnly) }));
  }

  /** Takes an `Analysis` of the text shown, as JSON. */
  analyse(json: string): void {
    const found = JSON.parse(json) as Analysis;
    const { state } = this.view;
    const diagnostics = found.problems.map((problem) => toDiagnostic(problem, state.doc.length));
    this.view.dispatch(setDiagnostics(state, diagnostics), { effects: setAnalysis.of(found) });
  }

  /** Takes `Marks`, as JSON. */
  mark(json: string): void {
    this.view.dispatch({ effects: setMarks.of(JSON.parse(json) as Marks) });
  }

  /** Scrolls to a line, and with `focus` puts the caret there. */
  reveal(line: number, focus: boolean): void {
    const { from } = lineAt(this.view.state, line);
    // A step keeps the text still, but after a jump the lines on both sides are wanted.
    const { scrollTop, clientHeight } = this.view.scrollDOM;
    const below = this.view.lineBlockAt(from).top - scrollTop;
    const isInSight = below >= 0 && below < clientHeight;
    this.view.dispatch({
      effects: EditorView.scrollIntoView(from, { y: isInSight ? "nearest" : "center", yMargin: 80 }),
      selection: focus ? { anchor: from } : undefined,
    });
    if (focus) this.view.focus();
  }

  /** Applies a fix as an edit of the person's own, which can be undone. */
  replace(from: number, to: number, insert: string): void {
    this.view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true });
    this.view.focus();
  }

  caretLine(): number {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number;
  }

  destroy(): void {
    states.set(this.key, this.view.state);
    this.view.destroy();
  }

  private extensions(readOnly: boolean): Extension {
    const toggle = (line: number): void => host.onBreakpoint(line);
    return [
      EditorState.readOnly.of(readOnly),
      EditorState.tabSize.of(8),
      EditorView.contentAttributes.of({ "aria-label": "Source", "aria-describedby": "editor-help", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && host.onChange(update.state.doc.toString())),
      // A dropped file is opened by the page, not pasted into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      history(),
      highlightSpecialChars(),
      analysis,
      marks,
      breakpointGutter(toggle),
      lineNumbers(),
      addressGutter,
      highlighting(this.mnemonics),
      linter(null),
      autocompletion({ icons: false }),
      assistance(this.mnemonics),
      keymap.of([{ key: "Tab", run: insertTab, shift: indentLess }, ...defaultKeymap, ...historyKeymap]),
    ];
  }
}
