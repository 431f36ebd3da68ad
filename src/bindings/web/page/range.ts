/** The whole numbers from one up to another, without that. */
export function range(from: number, before: number): number[] {
  return Array.from({ length: before - from }, (_, index) => from + index);
}
