//! Classic problems in Knuth's format.

#![allow(unused, reason = "each test binary uses a different few")]

fn names(prefix: &str, count: usize) -> String {
    (0..count).map(|number| format!("{prefix}{number} ")).collect()
}

pub fn queens(n: usize) -> String {
    let mut text =
        [names("r", n), names("c", n), "| ".into(), names("a", 2 * n), names("b", 2 * n)].concat();
    for (r, c) in (0..n * n).map(|square| (square / n, square % n)) {
        text += &format!("\nr{r} c{c} a{} b{}", r + c, n + r - c);
    }
    text
}

pub fn dominoes(n: usize) -> String {
    let across = (0..n * n).filter(|square| square % n + 1 < n).map(|square| (square, square + 1));
    let down = (n..n * n).map(|square| (square - n, square));
    across.chain(down).fold(names("s", n * n), |text, (a, b)| text + &format!("\ns{a} s{b}"))
}

/// Graphs on `n` vertices in which each has the given bounds on its degree.
pub fn graphs(n: usize, bounds: &str) -> String {
    let edges = (0..n).flat_map(|a| (0..a).map(move |b| format!("\nv{a} v{b}")));
    names(&format!("{bounds}|v"), n) + &edges.collect::<String>()
}

/// Items that have nothing to do with each other, each with this many options.
pub fn separate(items: usize, options: usize) -> String {
    names("i", items) + &(0..items).map(|i| format!("\ni{i}").repeat(options)).collect::<String>()
}
