// Highlighting: Python, with C inside its kernel strings; C alone; and the generated code.

import { globalCompletion, localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, LanguageSupport, StreamLanguage } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import type { Extension } from "@codemirror/state";
import { parseMixed } from "@lezer/common";
import { tags } from "@lezer/highlight";

export type LanguageName = "python" | "c" | "wgsl" | "plain";

function words(text: string): Record<string, boolean> {
  return Object.fromEntries(text.split(/\s+/).map((word) => [word, true]));
}

const scalarTypes = "char uchar short ushort int uint long ulong half float double".split(" ");
const vectorTypes = scalarTypes.flatMap((name) => [2, 3, 4, 8, 16].map((lanes) => `${name}${lanes}`));

const c = StreamLanguage.define(
  clike({
    name: "c",
    keywords: words(`break case const continue default do else enum for if inline restrict return sizeof static struct
      switch typedef union volatile while kernel global local constant private __kernel __global __local __constant
      __private KERNEL WITHIN_KERNEL INLINE GLOBAL_MEM LOCAL_MEM LOCAL_MEM_DYNAMIC LOCAL_MEM_ARG CONSTANT_MEM
      GLOBAL_MEM_ARG CONSTANT_MEM_ARG LOCAL_BARRIER VIRTUAL_SKIP_THREADS extern __global__ __device__ __shared__
      __constant__ __restrict__ __attribute__`),
    types: words(`void bool signed unsigned size_t SIZE_T VSIZE_T ${[...scalarTypes, ...vectorTypes].join(" ")}`),
    blockKeywords: words("case do else for if struct switch while"),
    atoms: words("true false"),
    hooks: {
      "#": (stream: { eatWhile(pattern: RegExp): boolean }) => stream.eatWhile(/\w/) && "meta",
      // `%for` and its kin begin a line; C's `%` does not.
      "%": (stream: { match(pattern: RegExp): unknown; column(): number; indentation(): number }) =>
        stream.column() === stream.indentation() && Boolean(stream.match(/^ *(?:end|el|if|for|while).*/)) && "meta",
      // A template's `${...}` is Python, which C's rules would only garble.
      $: (stream: { match(pattern: RegExp): unknown }) => Boolean(stream.match(/^\{[^}]*\}/)) && "meta",
    },
  }),
);

const wgsl = StreamLanguage.define(
  clike({
    name: "wgsl",
    keywords: words(`alias break case const continue continuing default else enable fn for if let loop override return
      struct switch var while`),
    types: words("array atomic bool f16 f32 f64 i32 i64 u32 u64 ptr vec2 vec3 vec4"),
    blockKeywords: words("case continuing else fn for if loop struct switch while"),
    atoms: words("true false storage uniform workgroup private function read read_write"),
    hooks: { "@": (stream: { eatWhile(pattern: RegExp): boolean }) => stream.eatWhile(/\w/) && "meta" },
  }),
);

/** A string holds C if it declares a kernel, or has a template statement that ends as C's do. */
const looksLikeC =
  /\b(?:KERNEL|__kernel|kernel|__global__)\s+(?:void|__attribute__)\b|\bWITHIN_KERNEL\b|\$\{[^}\n]*\}[^\n]*;/;

const pythonWithC = pythonLanguage.configure({
  wrap: parseMixed((node, input) => {
    if (node.name !== "String") return null;
    const text = input.read(node.from, node.to);
    const quoted = /^([rR]?)("""|'''|"|')([^]*)\2$/.exec(text);
    if (!quoted || !looksLikeC.test(text)) return null;
    const quotes = quoted[2]?.length ?? 0;
    const from = node.from + (quoted[1]?.length ?? 0) + quotes;
    return { parser: c.parser, overlay: [{ from, to: node.to - quotes }] };
  }),
});

export const languages: Record<LanguageName, Extension> = {
  python: new LanguageSupport(pythonWithC, [
    pythonWithC.data.of({ autocomplete: localCompletionSource }),
    pythonWithC.data.of({ autocomplete: globalCompletion }),
  ]),
  c,
  wgsl,
  plain: [],
};

export const highlighter = HighlightStyle.define([
  { tag: [tags.keyword, tags.operatorKeyword], class: "token-keyword" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], class: "token-constant" },
  { tag: [tags.string, tags.escape], class: "token-string" },
  { tag: tags.comment, class: "token-comment" },
  { tag: [tags.typeName, tags.className, tags.meta], class: "token-type" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "token-call" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "token-definition" },
]);
