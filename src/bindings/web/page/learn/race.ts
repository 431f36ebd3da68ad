/** The engines' times for one check, as a chart that is also a table. */

import { html } from "../dom.ts";
import type { Lap } from "../engine/protocol.ts";

/** The ends of the chart's scale. An engine is stopped at the upper one. */
export const RACE_SECONDS = 2;
const LEAST_SECONDS = 1e-6;

export function chart(laps: Lap[]): HTMLElement {
  const heads = ["Engine", "Time, on a logarithmic scale", "Guesses", "Verdict"];
  const rows = laps
    .toSorted((a, b) => Number(hasGivenUp(a)) - Number(hasGivenUp(b)) || a.seconds - b.seconds)
    .map(({ engine, seconds, outcome }) => {
      const isStopped = outcome.verdict === "unknown";
      const bar = html("span", { class: isStopped ? "bar stopped" : "bar" });
      const share = Math.log(seconds / LEAST_SECONDS) / Math.log(RACE_SECONDS / LEAST_SECONDS);
      bar.style.setProperty("--share", String(Math.max(0.01, Math.min(share, 1))));
      return html(
        "tr",
        {},
        html("th", { scope: "row" }, engine),
        html("td", { class: "time" }, bar, duration(seconds)),
        html("td", { class: "figure" }, outcome.stats.guesses.toLocaleString("en")),
        html("td", {}, isStopped ? "stopped" : outcome.verdict),
      );
    });
  const head = html("tr", {}, ...heads.map((text) => html("th", { scope: "col" }, text)));
  return html("table", { class: "race" }, html("thead", {}, head), html("tbody", {}, ...rows));
}

function hasGivenUp({ outcome }: Lap): boolean {
  return outcome.verdict === "unknown";
}

function duration(seconds: number): string {
  const [factor, unit] = seconds < 1e-3 ? [1e6, "µs"] : seconds < 1 ? [1e3, "ms"] : [1, "s"];
  return `${Number((seconds * factor).toPrecision(2))} ${unit}`;
}
