// The editor: CodeMirror behind one small binding, whose other half is src/browser/editor.rs.
// It owns each file's caret, scrolling and undo. The model owns the text, and tells it everything else.
import { defaultKeymap, history, historyKeymap, indentLess, insertTab, toggleComment } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { linter, setDiagnostics } from "@codemirror/lint";
import { gotoLine, openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Annotation, type ChangeSpec, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type Analysis, type Keyword, type Syntax, lineAt, names } from "./analysis";
import { assistance } from "./assistance";
import { c } from "./c";
import { lc3 } from "./lc3";
import { type Marks, addresses, gutters, marks } from "./marks";
import "./styles";
import { toml } from "./toml";

type Listener = (kind: "change" | "breakpoint" | "runTo", file: string, value: string | number) => void;
type Command = "focus" | "find" | "askForLine" | "toggleComment" | "breakpoint" | "runTo";

const SYNTAXES: Record<"LC-3" | "C" | "Exercise", (keywords: Keyword[]) => Syntax> = { "LC-3": lc3, C: c, Exercise: toml };

const TOKENS = HighlightStyle.define(
  (["comment", "keyword", "meta", "atom", "number", "string", "typeName"] as const).map((name) => ({ tag: tags[name], class: `token-${name}` })),
);

/** Marks a change that the model made, which it need not be told of. */
const fromModel = Annotation.define<true>();

/** The open document's files, kept while the code screen is hidden so that their undo is too. */
const kept = { document: -1, files: new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>() };

/** A kept state outlives its editor, so it reports to whichever editor is on the page. */
let report: (kind: Parameters<Listener>[0], value: string | number) => void;

export class Editor {
  private readonly view: EditorView;
  private readonly keywords: Keyword[];
  private readonly syntax: Syntax;
  private file: string | undefined;

  constructor(parent: HTMLElement, language: keyof typeof SYNTAXES, keywords: string, listener: Listener) {
    report = (kind, value) => listener(kind, this.file ?? "", value);
    this.keywords = JSON.parse(keywords) as Keyword[];
    this.syntax = SYNTAXES[language](this.keywords);
    this.view = new EditorView({ parent });
  }

  /** Shows this text. If the file had another, the difference is an edit that can be undone. */
  show(document: number, file: string, text: string, readOnly: boolean): void {
    if (document !== kept.document || file !== this.file) {
      this.keep();
      if (document !== kept.document) kept.files.clear();
      [kept.document, this.file] = [document, file];
      const earlier = kept.files.get(file);
      this.view.setState(earlier?.state ?? EditorState.create({ doc: text, extensions: this.extensions(readOnly) }));
      this.view.dispatch({ effects: earlier?.scroll ?? EditorView.scrollIntoView(0) });
    }
    const change = difference(this.view.state.doc.toString(), text.replace(/\r\n?/g, "\n"));
    if (change) {
      const selection = { anchor: change.from + change.insert.length };
      this.view.dispatch({ changes: change, selection, scrollIntoView: true, annotations: fromModel.of(true) });
    }
  }

  /** Takes an `Analysis` of the text shown, as JSON. */
  analyse(json: string): void {
    const { state } = this.view;
    const found = JSON.parse(json) as Analysis;
    const within = (offset: number): number => Math.min(offset, state.doc.length);
    const diagnostics = found.problems.map((problem) => ({ ...problem, from: within(problem.from), to: within(problem.to) }));
    this.view.dispatch(setDiagnostics(state, diagnostics), { effects: names.set(found.names) });
  }

  /** Takes `Marks`, as JSON. */
  mark(json: string): void {
    this.view.dispatch({ effects: marks.set(JSON.parse(json) as Marks) });
  }

  /** Takes pairs of a line and its text, as JSON. */
  setGutter(json: string): void {
    this.view.dispatch({ effects: addresses.set(new Map(JSON.parse(json) as [number, string][])) });
  }

  reveal(line: number, takeFocus: boolean): void {
    const { from } = lineAt(this.view.state, line);
    // A step keeps the text still, but after a jump the lines on both sides are wanted.
    const { scrollTop, clientHeight } = this.view.scrollDOM;
    const below = this.view.lineBlockAt(from).top - scrollTop;
    const isInSight = below >= 0 && below < clientHeight;
    this.view.dispatch({
      effects: EditorView.scrollIntoView(from, { y: isInSight ? "nearest" : "center", yMargin: 80 }),
      // The caret comes along, unless the person is typing somewhere else in the file.
      selection: takeFocus || !this.view.hasFocus ? { anchor: from } : undefined,
    });
    if (takeFocus) this.view.focus();
  }

  run(command: Command): void {
    const { view } = this;
    if (command === "breakpoint" || command === "runTo") {
      report(command, view.state.doc.lineAt(view.state.selection.main.head).number);
      return;
    }
    view.focus();
    if (command !== "focus") ({ find: openSearchPanel, askForLine: gotoLine, toggleComment })[command](view);
  }

  destroy(): void {
    this.keep();
    this.view.destroy();
  }

  private keep(): void {
    if (this.file !== undefined) kept.files.set(this.file, { state: this.view.state, scroll: this.view.scrollSnapshot() });
  }

  private extensions(readOnly: boolean): Extension {
    return [
      EditorState.readOnly.of(readOnly),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Source", "aria-describedby": "editor-help", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((one) => one.annotation(fromModel))) report("change", state.doc.toString());
      }),
      // A dropped file is opened by the page, not pasted into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      history(),
      highlightSpecialChars(),
      names.field,
      gutters((line) => report("breakpoint", line)),
      this.syntax.extension,
      syntaxHighlighting(TOKENS),
      linter(null),
      search({ top: true }),
      assistance(this.keywords, this.syntax),
      keymap.of([{ key: "Tab", run: insertTab, shift: indentLess }, ...searchKeymap, ...defaultKeymap, ...historyKeymap]),
    ];
  }
}

/** The one change that turns a text into another, leaving alone what they start and end with. */
function difference(old: string, text: string): (ChangeSpec & { from: number; insert: string }) | undefined {
  if (old === text) return undefined;
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (start + end < shorter && old[old.length - 1 - end] === text[text.length - 1 - end]) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}
