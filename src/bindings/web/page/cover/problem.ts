/** The fields that state an exact cover. What is typed or imported is kept, as an entry of the list of examples. */

import { byId, html } from "../dom.ts";
import { keep, kept, type TypedCover } from "../kept.ts";
import { EXAMPLES } from "./examples.ts";

/** More text would make the page slow to lay out. */
const MOST_BYTES_SHOWN = 200_000;

export interface ProblemListener {
  /** The problem is being typed. */
  change(): void;
  /** A whole problem has come. */
  replace(): void;
}

export class ProblemFields {
  private readonly list = byId("examples", HTMLSelectElement);
  private readonly typedGroup = byId("typed-covers", HTMLElement);
  private readonly text = byId("cover-text", HTMLTextAreaElement);
  private readonly formats = byId("cover-format", HTMLSelectElement);
  private readonly typed = kept("covers") ?? [];
  private readonly listener: ProblemListener;
  /** A file that is not shown as text. */
  private held: Uint8Array | undefined;

  constructor(listener: ProblemListener) {
    this.listener = listener;
    const examples = Object.keys(EXAMPLES).map((name) => html("option", {}, name));
    byId("given-covers", HTMLElement).append(...examples);
    this.listTyped();
    this.list.onchange = this.showChosen.bind(this);
    this.text.oninput = (): void => {
      this.held = undefined;
      this.text.placeholder = "";
      this.save();
      listener.change();
    };
    this.formats.onchange = (): void => {
      if (this.chosenPlace !== undefined) this.save();
      listener.change();
    };
  }

  get file(): string | Uint8Array {
    return this.held ?? this.text.value;
  }

  /** The name of a format, or `auto`. */
  get format(): string {
    return this.formats.value;
  }

  /** Shows the problem that was begun last, or else an example. */
  showLatest(): void {
    const [firstExample = ""] = Object.keys(EXAMPLES);
    this.list.value = this.typed.length > 0 ? String(this.typed.length - 1) : firstExample;
    this.showChosen();
  }

  open(file: Uint8Array, name: string, format: string): void {
    const text = file.length <= MOST_BYTES_SHOWN ? asText(file) : undefined;
    this.list.value = "";
    this.fill({ text: text ?? "", format });
    if (text === undefined) {
      this.held = file;
      this.text.placeholder = `${name || "The problem"} is loaded. It is too long to show, or not UTF-8.`;
    } else this.save();
    this.listener.replace();
  }

  /** That among the typed problems, unless an example or a new problem is chosen. */
  private get chosenPlace(): number | undefined {
    return /^\d+$/.test(this.list.value) ? Number(this.list.value) : undefined;
  }

  private showChosen(): void {
    const example = { text: EXAMPLES[this.list.value] ?? "", format: "auto" };
    this.fill(this.typed[this.chosenPlace ?? -1] ?? example);
    if (this.text.value === "") this.listener.change();
    else this.listener.replace();
  }

  private fill({ text, format }: TypedCover): void {
    this.held = undefined;
    this.text.value = text;
    this.text.placeholder = "";
    this.formats.value = format;
  }

  /** A changed example becomes a new entry, so that it overwrites nothing. */
  private save(): void {
    const place = this.chosenPlace ?? this.typed.length;
    this.typed[place] = { text: this.text.value, format: this.format };
    keep("covers", this.typed);
    this.listTyped();
    this.list.value = String(place);
  }

  private listTyped(): void {
    const options = this.typed.map((_, place) =>
      html("option", { value: place }, `Your problem ${place + 1}`),
    );
    this.typedGroup.replaceChildren(html("option", { value: "" }, "A new problem"), ...options);
  }
}

/** None for what is compressed or in another encoding, which the library can still read. */
function asText(file: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(file);
  return text.includes("\ufffd") || text.includes("\0") ? undefined : text;
}
