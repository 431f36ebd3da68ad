//! Finds the cheapest shift rosters: `cargo run --release --example roster`.

use std::error::Error;

use quadrille::cover::Problem;

const DAYS: [&str; 4] = ["Mon", "Tue", "Wed", "Thu"];
/// Each shift, and how many people it needs.
const SHIFTS: [(&str, u32); 2] = [("early", 2), ("late", 1)];
/// Each worker, and how much they mind each shift.
const STAFF: [(&str, [u64; 2]); 4] = [("A", [1, 6]), ("B", [2, 3]), ("C", [5, 1]), ("D", [4, 4])];

#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Shift { day: usize, shift: usize },
    Workload { worker: usize },
    Day { worker: usize, day: usize },
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = Problem::builder();
    for day in 0..DAYS.len() {
        for (shift, &(_, people)) in SHIFTS.iter().enumerate() {
            builder.bounded(Item::Shift { day, shift }, people..=people);
        }
    }
    let mut monday_for_a = Vec::new();
    for (worker, (name, dislikes)) in STAFF.into_iter().enumerate() {
        builder.bounded(Item::Workload { worker }, 2..=4);
        for (day, day_name) in DAYS.into_iter().enumerate() {
            // Nobody works twice in a day.
            builder.secondary(Item::Day { worker, day });
            for (shift, dislike) in dislikes.into_iter().enumerate() {
                let (shift_name, _) = SHIFTS[shift];
                let label = format!("{day_name} {shift_name}");
                let items = [
                    Item::Workload { worker },
                    Item::Day { worker, day },
                    Item::Shift { day, shift },
                ];
                let number = builder.option((name, label), items).cost(dislike).number();
                if name == "A" && day_name == "Mon" {
                    monday_for_a.push(number);
                }
            }
        }
    }
    let problem = builder.build()?;

    let searches = [
        ("With everyone", problem.search()),
        ("With A away on Monday", problem.search().forbid(monday_for_a)),
    ];
    for (title, search) in searches {
        for cover in search.cheapest(1)?.value {
            println!("{title}, the least cost is {}:", problem.verify(cover.options())?);
            for (name, _) in STAFF {
                let labels = problem.labels(&cover).filter(|(worker, _)| *worker == name);
                let shifts = Vec::from_iter(labels.map(|(_, shift)| shift.as_str()));
                println!("  {name}: {}", shifts.join(", "));
            }
        }
    }
    Ok(())
}
