// Findings, drawn under the text, with their explanation on hover.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorState, TransactionSpec } from "@codemirror/state";

import { card } from "./card";

export interface Underline {
  from: number;
  to: number;
  severity: Diagnostic["severity"];
  message: string;
  help?: string;
}

export function setUnderlines(state: EditorState, underlines: Underline[]): TransactionSpec {
  const diagnostics = underlines.map(({ from, to, severity, message, help }) => ({
    from: Math.min(from, state.doc.length),
    to: Math.min(to, state.doc.length),
    severity,
    message,
    renderMessage: () => card({ text: message, aside: help }),
  }));
  return setDiagnostics(state, diagnostics);
}
