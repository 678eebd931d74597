// Completion, help on the word under the pointer or caret, and going to a name's definition.
import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, type Panel, hoverTooltip, keymap, showPanel } from "@codemirror/view";
import { type Keyword, type Name, type Syntax, lineAt, names } from "./analysis";

interface Word {
  from: number;
  text: string;
}

/** Only this much of a line is looked at, so that a huge one costs nothing. */
const LONGEST_LINE = 1000;

export function assistance(keywords: Keyword[], syntax: Syntax): Extension {
  const isSame = (a: string, b: string): boolean => (syntax.ignoresCase ? a.toUpperCase() === b.toUpperCase() : a === b);

  /** An exact match comes before one in another case, and the nearest above before any other. */
  const definitionOf = (state: EditorState, { from, text }: Word): Name | undefined => {
    const alike = state.field(names.field).filter(({ name }) => isSame(name, text));
    const exact = alike.filter(({ name }) => name === text);
    return exact.filter(({ line }) => line <= state.doc.lineAt(from).number).at(-1) ?? exact[0] ?? alike[0];
  };

  const keywordFor = (word: Word): Keyword | undefined => keywords.find(({ name }) => isSame(name, word.text));

  const wordsOnLine = (state: EditorState, position: number): Word[] => {
    const line = state.doc.lineAt(position);
    const words = syntax.codeOf(line.text.slice(0, LONGEST_LINE)).matchAll(new RegExp(`${syntax.wordCharacters}+`, "g"));
    return [...words].map((match) => ({ from: line.from + match.index, text: match[0] }));
  };

  const wordAt = (state: EditorState, position: number): Word | undefined =>
    wordsOnLine(state, position).find(({ from, text }) => from <= position && position <= from + text.length);

  const helpOn = (state: EditorState, word: Word | undefined): string | undefined => {
    const [keyword, defined] = word ? [keywordFor(word), definitionOf(state, word)] : [];
    if (keyword) return `${keyword.name} ${keyword.operands}`.trim() + `: ${keyword.summary}`;
    return defined && `${defined.name} is ${defined.detail}, on line ${defined.line}. F2 or Ctrl+click goes there.`;
  };

  // What a hover tells is told at the caret too, for keyboards and fingers.
  const caretHelp = (): Panel => {
    const dom = Object.assign(document.createElement("p"), { id: "editor-help", className: "hint" });
    const tell = (state: EditorState): void => {
      const { head } = state.selection.main;
      dom.textContent =
        helpOn(state, wordAt(state, head)) ??
        helpOn(state, wordsOnLine(state, head).find(keywordFor)) ??
        "Ctrl+Space suggests a word. Esc, then Tab, leaves the editor.";
    };
    return { dom, update: ({ state }) => tell(state) };
  };

  const complete = (context: CompletionContext): CompletionResult | null => {
    const { state, pos, explicit } = context;
    const typed = context.matchBefore(new RegExp(`${syntax.wordCharacters}*`));
    const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    if (!typed || syntax.codeOf(before).length < before.length) return null;
    const earlier = wordsOnLine(state, pos).filter(({ from }) => from < typed.from);
    const expected = syntax.expected(
      earlier.map(({ text }) => text),
      explicit ? "" : typed.text,
      !explicit && before === typed.text,
    );
    const own = expected === "keyword" ? [] : state.field(names.field).map(({ name, detail }) => ({ label: name, detail }));
    const given = expected === "name" ? [] : keywords.map(({ name, operands }) => ({ label: name, detail: operands }));
    const options = [...new Map([...given, ...own].map((option) => [option.label, option])).values()];
    const isFinished = options.some(({ label }) => isSame(label, typed.text));
    if (expected === "nothing" || (!explicit && (typed.text.length < 2 || isFinished))) return null;
    return { from: typed.from, options };
  };

  const goToDefinition = (view: EditorView, position: number): boolean => {
    const word = wordAt(view.state, position);
    const defined = word && definitionOf(view.state, word);
    if (!defined) return false;
    const anchor = lineAt(view.state, defined.line).from;
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    return true;
  };

  return [
    // Nothing is selected until an arrow key chooses it, so Enter never accepts a guess.
    autocompletion({ icons: false, selectOnOpen: false, override: [complete] }),
    showPanel.of(caretHelp),
    hoverTooltip(({ state }, position) => {
      const textContent = helpOn(state, wordAt(state, position));
      if (!textContent) return null;
      return { pos: position, create: () => ({ dom: Object.assign(document.createElement("p"), { textContent }) }) };
    }),
    keymap.of([{ key: "F2", run: (view) => goToDefinition(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && goToDefinition(view, view.posAtCoords(event, false)),
    }),
  ];
}
