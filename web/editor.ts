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

interface Kept {
  document: number;
  state: EditorState;
  scroll: StateEffect<unknown>;
}

/** The files that have been shown, by name. They outlast the code screen, so that their undo does too. */
const kept = new Map<string, Kept>();

/** A kept state outlives its editor, so it reports to whichever editor is on the page. */
let report: (kind: Parameters<Listener>[0], value: string | number) => void;

export class Editor {
  private readonly view: EditorView;
  private readonly keywords: Keyword[];
  private readonly syntax: Syntax;
  private document = -1;
  private file: string | undefined;

  constructor(parent: HTMLElement, language: keyof typeof SYNTAXES, keywords: string, listener: Listener) {
    report = (kind, value) => listener(kind, this.file ?? "", value);
    this.keywords = JSON.parse(keywords) as Keyword[];
    this.syntax = SYNTAXES[language](this.keywords);
    this.view = new EditorView({ parent });
  }

  /**
   * Shows this text. If the file had another, the difference is an edit that can be undone.
   * `own` names the files that can be edited, as JSON.
   */
  show(document: number, own: string, file: string, given: string): void {
    const text = given.replace(/\r\n?/g, "\n");
    if (document !== this.document || file !== this.file) {
      this.keep();
      [this.document, this.file] = [document, file];
      const files = JSON.parse(own) as string[];
      const readOnly = !files.includes(file);
      const found = takeKept(document, files, file, text);
      // One lesson may provide the very file that another has the student write.
      const earlier = found?.state.readOnly === readOnly ? found : undefined;
      this.view.setState(earlier?.state ?? EditorState.create({ doc: text, extensions: this.extensions(readOnly) }));
      this.view.dispatch({ effects: earlier?.scroll ?? EditorView.scrollIntoView(0) });
    }
    const change = difference(this.view.state.doc.toString(), text);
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
    if (this.file !== undefined) kept.set(this.file, { document: this.document, state: this.view.state, scroll: this.view.scrollSnapshot() });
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
      EditorView.domEventHandlers({ beforeinput: insertLines }),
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

/** Finds what was kept of a file, and forgets the files that have gone. */
function takeKept(document: number, files: string[], file: string, text: string): Kept | undefined {
  const gone = [...kept].filter(([name]) => !files.includes(name));
  const hasText = ({ state }: Kept): boolean => state.doc.toString() === text;
  const namesake = kept.get(file);
  gone.forEach(([name]) => kept.delete(name));
  // A program keeps its text when it comes along to another level, and a file does when it is renamed.
  if (namesake && (namesake.document === document || hasText(namesake))) return namesake;
  return gone.map(([, one]) => one).find((one) => one.document === document && hasText(one));
}

/**
 * A phone's clipboard types several lines at once. Left to the browser, that changes the page so much
 * that CodeMirror reads all of it back, and loses the line break before the part that is not drawn.
 */
function insertLines({ inputType, data, cancelable }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || !cancelable || !data || data.length < 2 || !/[\r\n]/.test(data) || view.state.readOnly) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.paste", scrollIntoView: true });
  return true;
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
