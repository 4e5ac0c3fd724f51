// Wraps long lines, so that no underline is out of sight. The rest of a line hangs below its indentation.

import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** How many columns deeper than its line a continuation is, and the deepest that it may be. */
const HANG = 2;
const DEEPEST = 18;

function hangingIndents({ state, viewport }: EditorView): DecorationSet {
  const indents = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to;) {
    const { from, to, text } = state.doc.lineAt(at);
    const indentation = text.slice(0, text.length - text.trimStart().length);
    // A tab's width would change with the indent, so a line that has one does not hang.
    if (!text.includes("\t")) {
      const columns = Math.min(indentation.length + HANG, DEEPEST);
      indents.add(from, from, Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }));
    }
    at = to + 1;
  }
  return indents.finish();
}

export const wrapping: Extension = [EditorView.lineWrapping, EditorView.decorations.of(hangingIndents)];
