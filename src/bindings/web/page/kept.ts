/** Text that outlasts a reload of this tab. A browser may refuse to keep any, and the page then goes without. */

type Name = "cover" | "hides-solution";

export function keep(name: Name, text: string): void {
  try {
    sessionStorage.setItem(name, text);
  } catch {
    // Storage is turned off, or full.
  }
}

export function kept(name: Name): string {
  try {
    return sessionStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}
