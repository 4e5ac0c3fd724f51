// Named columns of marks beside the line numbers. A mark follows its line through edits.

import {
  Compartment,
  type EditorState,
  type Extension,
  Facet,
  RangeSet,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker } from "@codemirror/view";

export interface LineMark {
  line: number;
  text: string;
  title: string;
  /** The mark gets the class `mark-STYLE` and its line `line-STYLE`, for `editor.css` to style. */
  style: string;
}

type Clicked = (gutter: string, line: number) => void;

class Marker extends GutterMarker {
  constructor(readonly mark: LineMark) {
    super();
  }

  override eq({ mark }: Marker): boolean {
    return mark.text === this.mark.text && mark.title === this.mark.title && mark.style === this.mark.style;
  }

  override toDOM(): Node {
    const element = document.createElement("span");
    element.className = `mark mark-${this.mark.style}`;
    element.textContent = this.mark.text;
    element.title = this.mark.title;
    return element;
  }
}

const columns = new Compartment();
const clicked = Facet.define<Clicked>();
const replaceMarks = StateEffect.define<[string, RangeSet<Marker>]>();

const marks = StateField.define<ReadonlyMap<string, RangeSet<Marker>>>({
  create: () => new Map(),
  update(current, change) {
    const replaced = change.effects.filter((effect) => effect.is(replaceMarks)).map((effect) => effect.value);
    if (!change.docChanged && replaced.length === 0) return current;
    return new Map([...[...current].map(([name, set]) => [name, set.map(change.changes)] as const), ...replaced]);
  },
});

const markedLines = EditorView.decorations.compute([marks], (state) => {
  const lines = [];
  const cursor = RangeSet.iter([...state.field(marks).values()]);
  while (cursor.value) {
    lines.push(Decoration.line({ class: `line-${cursor.value.mark.style}` }).range(state.doc.lineAt(cursor.from).from));
    cursor.next();
  }
  return Decoration.set(lines, true);
});

function column(name: string): Extension {
  return gutter({
    class: `gutter-${name}`,
    markers: (view) => view.state.field(marks).get(name) ?? RangeSet.empty,
    domEventHandlers: {
      click(view, block) {
        for (const tell of view.state.facet(clicked)) tell(name, view.state.doc.lineAt(block.from).number);
        return true;
      },
    },
  });
}

export function gutters(onClick: Clicked): Extension {
  return [marks, markedLines, clicked.of(onClick), columns.of([])];
}

export function setGutter(state: EditorState, name: string, next: LineMark[]): TransactionSpec {
  const placed = next
    .filter(({ line }) => line >= 1 && line <= state.doc.lines)
    .map((mark) => new Marker(mark).range(state.doc.line(mark.line).from));
  const effects: StateEffect<unknown>[] = [replaceMarks.of([name, RangeSet.of(placed, true)])];
  if (!state.field(marks).has(name)) {
    effects.push(columns.reconfigure([columns.get(state) ?? [], column(name)]));
  }
  return { effects };
}
