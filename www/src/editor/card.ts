// The content of a tooltip.

interface Parts {
  code?: string | undefined;
  text?: string | undefined;
  aside?: string | undefined;
}

/** Backticks mark code within the text. Nothing is parsed as HTML. */
export function card(parts: Parts): HTMLElement {
  const element = document.createElement("div");
  element.className = "card";
  for (const kind of ["code", "text", "aside"] as const) {
    const content = parts[kind];
    if (!content) continue;
    const paragraph = element.appendChild(document.createElement("p"));
    paragraph.className = `card-${kind}`;
    content.split("`").forEach((piece, index) => {
      paragraph.appendChild(document.createElement(index % 2 ? "code" : "span")).textContent = piece;
    });
  }
  return element;
}
