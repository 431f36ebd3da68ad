//! Places queens so that none attacks another: `cargo run --release --example queens 8`.

use std::error::Error;

use quadrille::cover::Problem;

#[derive(Debug, PartialEq, Eq, Hash)]
enum Line {
    Row(usize),
    Column(usize),
    Rising(usize),
    Falling(usize),
}

fn main() -> Result<(), Box<dyn Error>> {
    let n: usize = std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?;

    let mut builder = Problem::builder();
    for line in 0..n {
        builder.primary(Line::Row(line)).primary(Line::Column(line));
    }
    // A diagonal may stay empty.
    for line in 0..2 * n {
        builder.secondary(Line::Rising(line)).secondary(Line::Falling(line));
    }
    for row in 0..n {
        for column in 0..n {
            let rising = Line::Rising(row + column);
            let falling = Line::Falling(n + row - column);
            builder.option(column, [Line::Row(row), Line::Column(column), rising, falling]);
        }
    }
    let problem = builder.build()?;

    if let Some(cover) = problem.search().solve()?.value.solution() {
        for &column in problem.labels(&cover) {
            println!("{}Q{}", ". ".repeat(column), " .".repeat(n - 1 - column));
        }
    }
    println!("{} solutions", problem.search().count()?.value);
    Ok(())
}
