// Completion, help on the word under the pointer or caret, and going to a label's definition.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, type Panel, hoverTooltip, keymap, showPanel } from "@codemirror/view";
import { type Label, analysis, hex, lineAt } from "./analysis";

export type Mnemonic = [name: string, operands: string, summary: string];

interface Word {
  from: number;
  text: string;
}

export function assistance(mnemonics: Mnemonic[]): Extension {
  const mnemonic = ({ text }: Word): Mnemonic | undefined =>
    mnemonics.find(([name]) => name.toUpperCase() === text.toUpperCase());

  const helpOn = (state: EditorState, word: Word | undefined): string | undefined => {
    const [known, label] = word ? [mnemonic(word), labelFor(state, word)] : [];
    if (known) {
      const [name, operands, summary] = known;
      return `${name} ${operands}`.trim() + `: ${summary}`;
    }
    if (!label) return undefined;
    const [name, line, address] = label;
    return `${name} is x${hex(address)}, on line ${line}. F2 or Ctrl+click goes there.`;
  };

  // What a hover tells is told at the caret too, for keyboards and fingers.
  const caretHelp = (): Panel => {
    const dom = Object.assign(document.createElement("p"), { id: "editor-help", className: "hint" });
    const tell = (state: EditorState): void => {
      const { head } = state.selection.main;
      dom.textContent =
        helpOn(state, wordAt(state, head)) ??
        helpOn(state, wordsOnLine(state, head).find(mnemonic)) ??
        "Ctrl+Space completes a word. Esc, then Tab, leaves the editor.";
    };
    return { dom, update: ({ state }) => tell(state) };
  };

  const complete = (context: CompletionContext): CompletionResult | null => {
    const { state, pos, explicit } = context;
    const typed = context.matchBefore(/[.\w]*/);
    const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    if (!typed || /[;"]/.test(before)) return null;
    const earlier = wordsOnLine(state, pos).filter(({ from }) => from < typed.from);
    const options = earlier.some(mnemonic)
      ? state.field(analysis).labels.map(([label, , address]) => ({ label, detail: `x${hex(address)}` }))
      : mnemonics.map(([label, detail]) => ({ label, detail }));
    // Enter after a finished word must start a new line, and never accept a longer word.
    const isFinished =
      /^(r[0-7]|x[\da-f]+|b[01]+|\d+)$/i.test(typed.text) ||
      options.some(({ label }) => label.toUpperCase() === typed.text.toUpperCase());
    const isNewLabel = before === typed.text && !typed.text.startsWith(".");
    if (!explicit && (typed.text.length < 2 || isFinished || isNewLabel)) return null;
    return { from: typed.from, options };
  };

  const completions = [{ autocomplete: complete }];
  return [
    EditorState.languageData.of(() => completions),
    showPanel.of(caretHelp),
    hoverTooltip(({ state }, position) => {
      const textContent = helpOn(state, wordAt(state, position));
      if (!textContent) return null;
      return { pos: position, create: () => ({ dom: Object.assign(document.createElement("p"), { textContent }) }) };
    }),
    keymap.of([{ key: "F2", run: (view) => goToLabel(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && goToLabel(view, view.posAtCoords(event, false)),
    }),
  ];
}

function wordsOnLine(state: EditorState, position: number): Word[] {
  const line = state.doc.lineAt(position);
  const code = line.text.slice(0, 1000).replace(/[;"].*/, "");
  return [...code.matchAll(/[^\s,:]+/g)].map((match) => ({ from: line.from + match.index, text: match[0] }));
}

function wordAt(state: EditorState, position: number): Word | undefined {
  return wordsOnLine(state, position).find(({ from, text }) => from <= position && position <= from + text.length);
}

/** As the assembler does: an exact match first, then one that ignores case. */
function labelFor(state: EditorState, { text }: Word): Label | undefined {
  const { labels } = state.field(analysis);
  return labels.find(([name]) => name === text) ?? labels.find(([name]) => name.toUpperCase() === text.toUpperCase());
}

function goToLabel(view: EditorView, position: number): boolean {
  const word = wordAt(view.state, position);
  const [, line] = (word && labelFor(view.state, word)) ?? [];
  if (!line) return false;
  const anchor = lineAt(view.state, line).from;
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  return true;
}
