/** Making and finding elements. Strings only ever become text, never markup. */

type Attributes = Record<string, string | number>;
export type Child = Node | string;

function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = html("button", { type: "button", ...attributes }, label);
  made.onclick = onClick;
  return made;
}

export function byId<E extends Element>(id: string, kind: new () => E): E {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`index.html has no ${kind.name} with the id ${id}`);
  return element;
}

export function onClick(id: string, action: () => void): HTMLButtonElement {
  const found = byId(id, HTMLButtonElement);
  found.onclick = action;
  return found;
}

/** A picture that the library drew. It escapes all text that it is given. */
export function picture(text: string): SVGSVGElement {
  const root = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
  if (root === null || root.querySelector("parsererror") !== null) {
    throw new Error("the picture cannot be shown; remove control characters from its names");
  }
  return root;
}

/** For buttons that remove themselves. The second click of a double click would land on whatever comes next. */
export function ignoreSecondClicks(container: HTMLElement): void {
  const dropRepeat = (event: MouseEvent): void => {
    if (event.detail > 1) event.stopPropagation();
  };
  container.addEventListener("click", dropRepeat, { capture: true });
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function isTextField(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text")
  );
}
