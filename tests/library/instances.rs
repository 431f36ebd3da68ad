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
    let options = across.chain(down).map(|(a, b)| format!("\ns{a} s{b}"));
    names("s", n * n) + &String::from_iter(options)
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

/// The board of [`dominoes`] without two opposite corners, which no dominoes cover.
pub fn mutilated(n: usize) -> String {
    let corners = ["s0".to_owned(), format!("s{}", n * n - 1)];
    let is_kept = |word: &&str| !corners.iter().any(|corner| corner == word);
    let board = dominoes(n);
    let (header, options) = board.split_once('\n').unwrap();
    let options = options.lines().filter(|line| line.split(' ').all(|word| is_kept(&word)));
    let header = Vec::from_iter(header.split(' ').filter(is_kept)).join(" ");
    header + &String::from_iter(options.map(|line| format!("\n{line}")))
}

/// Loops on a grid of `n` by `n` points: each point has two of its edges or none, by their colours.
pub fn loops(n: usize) -> String {
    let mut text = [names("p", n * n), "| ".into(), names("h", n * n), names("v", n * n)].concat();
    for point in 0..n * n {
        let row = point / n;
        let column = point % n;
        let edges = [
            (column > 0).then(|| format!("h{}", point - 1)),
            (column + 1 < n).then(|| format!("h{point}")),
            (row > 0).then(|| format!("v{}", point - n)),
            (row + 1 < n).then(|| format!("v{point}")),
        ];
        let edges = Vec::from_iter(edges.into_iter().flatten());
        for set in (0u32..1 << edges.len()).filter(|set| [0, 2].contains(&set.count_ones())) {
            let painted =
                edges.iter().enumerate().map(|(bit, edge)| format!(" {edge}:{}", set >> bit & 1));
            text += &format!("\np{point}{}", String::from_iter(painted));
        }
    }
    text
}

/// Gives each option a cost below `range` that looks random.
pub fn with_costs(text: &str, range: u64) -> String {
    let (header, options) = text.split_once('\n').unwrap();
    let cost = |n: u64| (n * n + 12345).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(24) % range;
    let mut priced = header.to_owned();
    for (n, line) in (1..).zip(options.lines()) {
        priced += &format!("\n{line} |{}", cost(n));
    }
    priced
}

/// Copies of a problem without secondary items or bounds, which share no item.
pub fn copies(text: &str, count: usize) -> String {
    let renamed = |copy: usize| text.replace('s', &format!("c{copy}s"));
    let all = Vec::from_iter((0..count).map(renamed));
    let (headers, options): (Vec<_>, Vec<_>) =
        all.iter().map(|copy| copy.split_once('\n').unwrap()).unzip();
    format!("{}\n{}", headers.join(" "), options.join("\n"))
}

/// The transversals of the addition table modulo `n`.
pub fn transversals(n: usize) -> String {
    let cell =
        |cell: usize| format!("\nr{} c{} s{}", cell / n, cell % n, (cell / n + cell % n) % n);
    [names("r", n), names("c", n), names("s", n)].concat()
        + &String::from_iter((0..n * n).map(cell))
}

/// Sets of triples from `n` points in which each pair comes once.
pub fn triple_systems(n: usize) -> String {
    let pairs = Vec::from_iter((0..n).flat_map(|b| (0..b).map(move |a| (a, b))));
    let triples = pairs
        .iter()
        .flat_map(|&(a, b)| (b + 1..n).map(move |c| format!("\n{a}-{b} {a}-{c} {b}-{c}")));
    pairs.iter().map(|(a, b)| format!("{a}-{b} ")).chain(triples).collect()
}

/// Matchings of the king's moves on a strip three cells high, whose `length` must be odd. The first
/// option leaves all cells to be matched, which a tree search is slow to find impossible. The last
/// leaves only the first `kept` cells.
pub fn strip_with_a_dead_branch(length: usize, kept: usize) -> String {
    let cells = 3 * length;
    let mut text = format!("start {}\nstart", names("c", cells));
    for second in 0..cells {
        for first in 0..second {
            if second / 3 - first / 3 <= 1 && (second % 3).abs_diff(first % 3) <= 1 {
                text += &format!("\nc{first} c{second}");
            }
        }
    }
    text += "\nstart";
    for cell in kept..cells {
        text += &format!(" c{cell}");
    }
    text
}
