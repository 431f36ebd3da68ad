/** A proof, as two files to download. */

import { button, type Child, download, html } from "./dom.ts";
import type { Proof } from "./engine/protocol.ts";
import type { Attempt } from "./task.ts";

export const PROOF_SECONDS = 60;

/** The files are called `name`, each with its ending. */
export function showProof({ proved }: Proof, name: string, attempt: Attempt): Child[] {
  if (proved === null)
    return ["No proof was finished within the time and the memory. ", attempt.longerButton()];
  const formulaName = `${name}.opb`;
  const proofName = `${name}.pbp`;
  const command = html("code", {}, `veripb ${formulaName} ${proofName}`);
  return [
    html(
      "p",
      {},
      `This proves that ${proved.claim}. Download both files, and check them with `,
      command,
      ".",
    ),
    html(
      "div",
      { class: "offers" },
      button(`Download ${formulaName}`, download.bind(null, formulaName, proved.formula)),
      button(`Download ${proofName}`, download.bind(null, proofName, proved.proof)),
    ),
  ];
}
