// Completion, and what hovering over a name shows: its type in a kernel, or its documentation.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { EditorState, type Extension, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";
import { activateHover, type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";

import { card } from "./card";

export interface Hover {
  from: number;
  to: number;
  text: string;
}

interface Name {
  name: string;
  kind: "namespace" | "function" | "constant";
  signature: string;
  doc: string;
}

/** The names that could replace the text from `from` to `offset`. */
export type Complete = (offset: number) => Promise<{ from: number; names: Name[] } | undefined>;

const replaceHovers = StateEffect.define<Hover[]>();

const hovers = StateField.define<Hover[]>({
  create: () => [],
  update(current, change) {
    const replaced = change.effects.find((effect) => effect.is(replaceHovers));
    // Any edit may change any type, and new ones soon follow.
    return replaced?.value ?? (change.docChanged ? [] : current);
  },
});

export function setHovers(state: EditorState, next: Hover[]): TransactionSpec {
  return { effects: replaceHovers.of(next.filter((hover) => hover.to <= state.doc.length)) };
}

export function help(complete: Complete): Extension {
  const source = (context: CompletionContext) => completions(context, complete);
  const describeHere = (view: EditorView) => {
    activateHover(view, view.state.selection.main.head, 1, {
      until: (change) => change.docChanged || !!change.selection,
    });
    return true;
  };
  return [
    hovers,
    autocompletion({ icons: false }),
    EditorState.languageData.of(() => [{ autocomplete: source }]),
    hoverTooltip((view, position) => describe(view.state, position, complete), { hideOnChange: true }),
    keymap.of([{ key: "F1", run: describeHere, preventDefault: true }]),
  ];
}

function inProse(state: EditorState, position: number): boolean {
  return /String|Comment/i.test(syntaxTree(state).resolveInner(position, -1).name);
}

async function completions(context: CompletionContext, complete: Complete): Promise<CompletionResult | null> {
  const typed = context.matchBefore(/[A-Za-z_]\w*\.?\w*$/);
  if ((!typed && !context.explicit) || inProse(context.state, context.pos)) return null;
  // Asking from the word's start gets every name, which the editor then filters as typing goes on.
  const answer = await complete(context.matchBefore(/\w*$/)?.from ?? context.pos);
  if (!answer) return null;
  const options = answer.names.map(({ name, kind, signature, doc }) => ({
    label: name,
    type: kind,
    detail: signature,
    ...(doc && { info: () => card({ text: doc }) }),
  }));
  return { from: answer.from, options, validFor: /^\w*$/ };
}

async function describe(state: EditorState, position: number, complete: Complete): Promise<Tooltip | null> {
  const word = state.wordAt(position);
  if (!word || inProse(state, word.to)) return null;
  const name = state.sliceDoc(word.from, word.to);
  const tooltip = (dom: HTMLElement) => ({ pos: word.from, end: word.to, above: true, create: () => ({ dom }) });

  const typed = state.field(hovers).find((hover) => hover.from === word.from && hover.to === word.to);
  if (typed) return tooltip(card({ code: `${name}: ${typed.text}` }));

  const known = (await complete(word.to))?.names.find((candidate) => candidate.name === name);
  return known?.doc ? tooltip(card({ code: name + known.signature, text: known.doc })) : null;
}
