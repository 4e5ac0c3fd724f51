// CodeMirror, behind the few calls that `app/src/editor/facade.rs` makes. It knows nothing of kernels or the engine.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";

import styles from "./editor.css";
import { gutters, type LineMark, setGutter } from "./gutters";
import { type Complete, help, type Hover, setHovers } from "./help";
import { highlighter, type LanguageName, languages } from "./languages";
import { setUnderlines, type Underline } from "./underlines";
import { wrapping } from "./wrapping";

/** What the editor tells and asks the page. Offsets count UTF-16 code units, and lines count from 1. */
export interface Hooks {
  /** A person has changed the text. */
  edited(text: string): void;
  gutterClicked(gutter: string, line: number): void;
  complete: Complete;
}

/** Marks a change that came from the page, which need not hear of it. */
const fromPage = Annotation.define<boolean>();

const syntax = new Compartment();

export class Editor {
  private readonly view: EditorView;

  /** With no hooks, the text can be read, searched and copied, but not changed. */
  constructor(
    parent: HTMLElement,
    private readonly label: string,
    private readonly hooks?: Hooks,
  ) {
    // In a shadow root CodeMirror adopts its style sheets, so the page needs no inline styles.
    const root = parent.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    this.view = new EditorView({ parent: root, root });
  }

  /** Shows another document, with no history. */
  open(text: string, language: LanguageName): void {
    const role = this.hooks ? editing(this.hooks) : EditorState.readOnly.of(true);
    const extensions = [role, showing(this.label), syntax.of(languages[language])];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(0) });
  }

  /** Keeps the history. */
  setLanguage(language: LanguageName): void {
    if (syntax.get(this.view.state) !== languages[language]) {
      this.view.dispatch({ effects: syntax.reconfigure(languages[language]) });
    }
  }

  /** Changes only what differs, so that the cursor stays and the change can be undone. */
  setText(text: string): void {
    const old = this.view.state.doc.toString();
    if (old === text) return;
    let from = 0;
    while (from < old.length && old[from] === text[from]) from++;
    let kept = 0;
    while (kept < Math.min(old.length, text.length) - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      annotations: fromPage.of(true),
    });
  }

  /** Adds a paragraph to the end, as if typed, and shows it. */
  append(lines: string): void {
    const old = this.view.state.doc.toString();
    const gap = old === "" || old.endsWith("\n\n") ? "" : old.endsWith("\n") ? "\n" : "\n\n";
    const insert = `${gap}${lines.trimEnd()}\n`;
    this.view.dispatch({
      changes: { from: old.length, insert },
      selection: { anchor: old.length + gap.length, head: old.length + insert.length - 1 },
      scrollIntoView: true,
    });
  }

  select(from: number, to: number): void {
    const end = this.view.state.doc.length;
    const anchor = Math.min(from, end);
    this.view.dispatch({
      selection: { anchor, head: Math.min(to, end) },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view.focus();
  }

  /** Scrolls to a line if it is out of view. */
  reveal(line: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({
      effects: EditorView.scrollIntoView(doc.line(Math.min(line, doc.lines)).from, { yMargin: 40 }),
    });
  }

  setUnderlines(underlines: Underline[]): void {
    this.view.dispatch(setUnderlines(this.view.state, underlines));
  }

  setHovers(hovers: Hover[]): void {
    this.view.dispatch(setHovers(this.view.state, hovers));
  }

  /** Replaces the marks of one gutter, which appears when first named. */
  setGutter(name: string, marks: LineMark[]): void {
    this.view.dispatch(setGutter(this.view.state, name, marks));
  }

  destroy(): void {
    this.view.destroy();
  }
}

function showing(label: string): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars({ addSpecialChars: /[\u00a0\u2007\u202f]/ }),
    drawSelection(),
    bracketMatching(),
    highlightSelectionMatches(),
    syntaxHighlighting(highlighter),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    // The page takes Ctrl+Enter, and dropped files.
    keymap.of([{ key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...searchKeymap]),
    EditorView.domEventHandlers({ drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0 }),
  ];
}

function editing(hooks: Hooks): Extension {
  return [
    gutters((name, line) => {
      hooks.gutterClicked(name, line);
    }),
    wrapping,
    history(),
    indentOnInput(),
    indentUnit.of("    "),
    closeBrackets(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    help(hooks.complete),
    keymap.of([...closeBracketsKeymap, ...historyKeymap, indentWithTab, { key: "F8", run: nextDiagnostic }]),
    EditorView.updateListener.of((update) => {
      if (update.transactions.some((change) => change.docChanged && !change.annotation(fromPage))) {
        hooks.edited(update.state.doc.toString());
      }
    }),
  ];
}
