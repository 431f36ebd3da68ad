//! Draws each figure as setters do.

use super::pens::{self, Point, SIZE, amid, centre, head, label, line, ring, toward};
use super::rules::{Layer, hue};
use crate::sudoku::formats::write::fpuzzles::nearest;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Edge, Figure, Rules, Shape, diagonal_step};
use crate::text::canvas::Canvas;

const GREY: &str = "#999";
const PALE: &str = "#d0d0d0";
const BULB: f64 = 0.4 * SIZE;
const RELATION_COLOURS: [&str; 4] = ["#d9a066", "#7fb8a4", "#c98fb5", "#8fa3d9"];

/// The colour that setters give a line.
pub(super) fn colour(kind: &Figure, rules: &Rules) -> Option<&'static str> {
    use Figure::*;
    Some(match *kind {
        Palindrome => "#bdbdbd",
        Renban => "#f0a0f0",
        // German and Dutch.
        Whisper(gap) if usize::from(gap) >= rules.side().div_ceil(2) => "#7be07b",
        Whisper(_) => "#ffb066",
        RegionSum => "#7fd0ff",
        Entropic => "#ffcfa8",
        Modular(_) => "#66c9c0",
        Nabner => "#ead36b",
        Zipper => "#c4b0f0",
        SumLine(_) | SumLoop(_) => "#a8c0a0",
        Pairs(_) | AllPairs(_) | Regex(_) => {
            let mut kinds = Vec::from_iter(
                rules
                    .plan()
                    .figures()
                    .map(|own| own.0)
                    .filter(|own| matches!(own, Pairs(_) | AllPairs(_) | Regex(_))),
            );
            kinds.dedup();
            RELATION_COLOURS[kinds.iter().position(|&own| own == kind)? % RELATION_COLOURS.len()]
        }
        _ => return None,
    })
}

/// What to say under the grid, where the drawing alone might be taken for something else.
pub(super) fn caption(kind: &Figure, rules: &Rules) -> Option<(String, Option<&'static str>)> {
    use Figure::*;
    let text = match *kind {
        Thermo | Arrow(_) | Difference(_) | Ratio(_) | X | V | Greater | Quadruple(_)
        | LittleKiller(_) | Minimum | Maximum => return None,
        Whisper(number) | Modular(number) | Lockout(number) => format!("{} {number}", kind.name()),
        SumLine(sum) | SumLoop(sum) => format!("sum-line {sum}"),
        Regex(ref pattern) => format!("regex {}", pattern.escape_debug()),
        Pairs(ref pairs) | AllPairs(ref pairs) => {
            format!(
                "{}{}",
                kind.name(),
                String::from_iter(pairs.iter().map(|(a, b)| format!(" {a}-{b}")))
            )
        }
        _ => match (tag(kind), kind.shape()) {
            ("", _) => kind.name().into(),
            (_, Shape::Sight) if !has_several_sights(rules) => kind.name().into(),
            (tag, _) => format!("{tag}: {}", kind.name()),
        },
    };
    Some((text, colour(kind, rules)))
}

/// What tells its label from that of a killer cage, or of another clue outside the grid.
fn tag(kind: &Figure) -> &'static str {
    use Figure::*;
    match kind {
        AtLeast(_) => "≥",
        Exactly(_) => "=",
        LookAndSay(_) | Sandwich(_) => "S",
        Sum(..) => "Σ",
        Lunchbox(_) => "L",
        Rellik(_) => "≠",
        Equality => "E",
        XSum(_) => "X",
        Skyscraper(_) => "K",
        HiddenSkyscraper(_) => "H",
        NumberedRoom(_) => "N",
        RowIndex => "R",
        ColumnIndex => "C",
        BoxIndex => "B",
        _ => "",
    }
}

fn has_several_sights(rules: &Rules) -> bool {
    let mut names =
        rules.plan().figures().filter(|own| own.0.shape() == Shape::Sight).map(|own| own.0.name());
    names.next().is_some_and(|first| names.any(|name| name != first))
}

/// Takes the figure with its place among the rules.
pub(super) fn draw(
    canvas: &mut Canvas,
    (kind, cells, index): (&Figure, &[Cell], usize),
    rules: &Rules,
    layer: Layer,
) {
    use Figure::*;
    let points = || cells.iter().copied().map(centre);
    let first = centre(cells[0]);
    let last = centre(cells[cells.len() - 1]);
    let listed = |values: &[u8]| {
        Vec::from_iter(values.iter().map(u8::to_string)).join(if rules.side() > 9 {
            " "
        } else {
            ""
        })
    };
    let mut cage = |text: String| {
        if layer == Layer::Cages {
            let mut cells = cells.to_vec();
            cells.sort_unstable();
            pens::cage(canvas, &cells, Some(format!("{}{text}", tag(kind))));
        }
    };
    match *kind {
        AtLeast(ref values) | Exactly(ref values) => cage(listed(values)),
        LookAndSay(ref pairs) => {
            cage(listed(&Vec::from_iter(pairs.iter().flat_map(|own| [own.0, own.1]))))
        }
        Rellik(sum) | Lunchbox(sum) => cage(sum.to_string()),
        Equality => cage(String::new()),
        Sum(total, ref factors) => {
            cage(total.to_string());
            for (&factor, (x, y)) in
                factors.iter().zip(points()).filter(|own| *own.0 != 1 && layer == Layer::Marks)
            {
                label(canvas, (x + 10.0, y + 14.0), &format!("×{factor}"), 9.0, "black");
            }
        }
        Thermo | SlowThermo if layer == Layer::Lines => {
            line(canvas, points(), PALE, 0.3 * SIZE, &[]);
            canvas.circle(first, BULB, &[("fill", &PALE)]);
            if *kind == SlowThermo {
                line(canvas, points(), "white", 2.0, &[("stroke-dasharray", &"4 6")]);
            }
        }
        Palindrome | Renban | Whisper(_) | RegionSum | Entropic | Modular(_) | Nabner | Zipper
        | SumLine(_) | SumLoop(_) | Pairs(_) | AllPairs(_) | Regex(_)
            if layer == Layer::Lines =>
        {
            let colour = colour(kind, rules).unwrap_or(GREY);
            line(
                canvas,
                points().chain(matches!(kind, SumLoop(_)).then_some(first)),
                colour,
                0.2 * SIZE,
                &[],
            );
            // These have a middle, or a start.
            let knob = match kind {
                Zipper => Some(amid(&cells[(cells.len() - 1) / 2..=cells.len() / 2])),
                Pairs(_) | Regex(_) => Some(first),
                _ => None,
            };
            knob.inspect(|&point| canvas.circle(point, 0.22 * SIZE, &[("fill", &colour)]));
        }
        Between | DoubleArrow | Lockout(_) | CountDistinct if layer == Layer::Lines => {
            line(
                canvas,
                points(),
                GREY,
                2.0,
                if *kind == CountDistinct { &[("stroke-dasharray", &"2 5")] } else { &[] },
            );
            if let (DoubleArrow, [_, second, ..], [.., before, _]) = (kind, cells, cells) {
                for (end, next) in [(first, centre(*second)), (last, centre(*before))] {
                    head(canvas, end, toward(end, next, BULB + 8.0, 0.0), 6.0, GREY);
                }
            }
        }
        Between | DoubleArrow if layer == Layer::Bulbs => {
            [first, last].into_iter().for_each(|end| ring(canvas, end, BULB, "white", GREY))
        }
        CountDistinct if layer == Layer::Bulbs => ring(canvas, first, BULB, "white", GREY),
        CountingCircles if layer == Layer::Bulbs => {
            points().for_each(|own| ring(canvas, own, BULB, "none", "#555"))
        }
        Lockout(_) if layer == Layer::Bulbs => {
            for (x, y) in [first, last] {
                let corners = [(x - BULB, y), (x, y - BULB), (x + BULB, y), (x, y + BULB)];
                canvas.fill(
                    &(pens::path(corners) + "z"),
                    &[("fill", &"#fffbe0"), ("stroke", &"#57c"), ("stroke-width", &1.5)],
                );
            }
        }
        Arrow(bulb) => arrow(canvas, cells.split_at(bulb.into()), layer),
        ValueIndex if layer == Layer::Lines => {
            shaft(canvas, points().collect());
            canvas.circle(first, 0.15 * SIZE, &[("fill", &GREY)]);
        }
        Clone | SameValues(_) | EqualSums(_) => parts(canvas, kind, cells, hue(index), layer),
        RowIndex | ColumnIndex | BoxIndex => match layer {
            Layer::Tints => pens::tint(
                canvas,
                cells,
                if *kind == ColumnIndex {
                    0
                } else if *kind == RowIndex {
                    220
                } else {
                    120
                },
            ),
            Layer::Marks => label(canvas, (first.0 + 17.0, first.1 + 17.0), tag(kind), 9.0, "#555"),
            _ => {}
        },
        Minimum | Maximum if layer == Layer::Shapes => extreme(canvas, kind, cells[0], rules),
        Difference(number) if layer == Layer::Marks => {
            dot(canvas, cells, (number != 1).then_some(number), ["white", "black"])
        }
        Ratio(number) if layer == Layer::Marks => {
            dot(canvas, cells, (number != 2).then_some(number), ["black", "white"])
        }
        X | V if layer == Layer::Marks => {
            tie(canvas, cells);
            canvas.circle(amid(cells), 8.0, &[("fill", &"white")]);
            label(canvas, amid(cells), &kind.name().to_uppercase(), 16.0, "black");
        }
        Greater if layer == Layer::Marks => {
            tie(canvas, cells);
            canvas.circle(amid(cells), 7.0, &[("fill", &"white")]);
            head(canvas, first, toward(amid(cells), last, 3.0, 0.0), 7.0, "black");
        }
        Quadruple(ref values) if layer == Layer::Marks => {
            let (x, y) = amid(cells);
            let (top, bottom) = values.split_at(if values.len() > 2 {
                values.len().div_ceil(2)
            } else {
                values.len()
            });
            ring(canvas, (x, y), 14.0, "white", "black");
            let lift = if bottom.is_empty() { 0.0 } else { 5.5 };
            [(top, y - lift), (bottom, y + lift)]
                .into_iter()
                .for_each(|(own, y)| label(canvas, (x, y), &listed(own), 11.0, "black"));
        }
        Sandwich(clue) | XSum(clue) | LittleKiller(clue) if layer == Layer::Marks => {
            outside(canvas, kind, cells, clue, rules)
        }
        Skyscraper(clue) | HiddenSkyscraper(clue) | NumberedRoom(clue) if layer == Layer::Marks => {
            outside(canvas, kind, cells, clue.into(), rules)
        }
        // Listed, so that a new kind cannot go undrawn.
        Thermo | SlowThermo | Palindrome | Renban | Whisper(_) | RegionSum | Entropic
        | Modular(_) | Nabner | Zipper | SumLine(_) | SumLoop(_) | Pairs(_) | AllPairs(_)
        | Regex(_) | Between | DoubleArrow | Lockout(_) | CountDistinct | CountingCircles
        | ValueIndex | Minimum | Maximum | Difference(_) | Ratio(_) | X | V | Greater
        | Quadruple(_) | Sandwich(_) | XSum(_) | LittleKiller(_) | Skyscraper(_)
        | HiddenSkyscraper(_) | NumberedRoom(_) => {}
    }
}

fn shaft(canvas: &mut Canvas, points: Vec<Point>) {
    if let [.., before, tip] = points[..] {
        head(canvas, before, tip, 8.0, GREY);
    }
    line(canvas, points, GREY, 2.0, &[]);
}

fn arrow(canvas: &mut Canvas, (bulb, cells): (&[Cell], &[Cell]), layer: Layer) {
    match layer {
        Layer::Lines => shaft(
            canvas,
            [nearest(bulb, cells[0])].iter().chain(cells).copied().map(centre).collect(),
        ),
        Layer::Bulbs => {
            for (colour, width) in [(GREY, 2.0 * BULB + 2.0), ("white", 2.0 * BULB - 2.0)] {
                line(canvas, bulb.iter().copied().map(centre), colour, width, &[]);
            }
        }
        _ => {}
    }
}

/// One tint for them all, and an outline with a letter for each.
fn parts(canvas: &mut Canvas, kind: &Figure, mut cells: &[Cell], hue: usize, layer: Layer) {
    let (lengths, sign) = match kind {
        Figure::EqualSums(lengths) => (lengths.iter().map(|&own| own.into()).collect(), "Σ"),
        Figure::SameValues(parts) => {
            (vec![cells.len() / usize::from(*parts); (*parts).into()], "≡")
        }
        _ => (vec![cells.len() / 2; 2], ""),
    };
    if layer == Layer::Tints {
        pens::tint(canvas, cells, hue);
    } else if layer == Layer::Cages && !sign.is_empty() {
        for part in lengths.into_iter().filter_map(|length: usize| cells.split_off(..length)) {
            pens::cage(canvas, part, Some(sign.into()));
        }
    }
}

/// A grey cell with a mark at each edge that counts. It points to the lesser value.
fn extreme(canvas: &mut Canvas, kind: &Figure, cell: Cell, rules: &Rules) {
    let (x, y) = centre(cell);
    canvas.rectangle(
        (x - SIZE / 2.0, y - SIZE / 2.0),
        (SIZE as usize, SIZE as usize),
        &[("fill", &"#e2e2e2")],
    );
    for other in cell
        .neighbours(rules.side())
        .filter(|&other| !rules.plan().has_figure(kind, &[other]))
        .map(centre)
    {
        let (from, tip) = if *kind == Figure::Maximum { ((x, y), 21.0) } else { (other, 16.0) };
        head(canvas, from, toward((x, y), other, tip, 0.0), 5.0, "#555");
    }
}

/// Joins two cells that share no edge, so that a mark between them is seen to be theirs.
fn tie(canvas: &mut Canvas, cells: &[Cell]) {
    if !cells[0].touches(cells[1]) {
        line(canvas, cells.iter().copied().map(centre), GREY, 1.0, &[("stroke-dasharray", &"1 3")]);
    }
}

fn dot(canvas: &mut Canvas, cells: &[Cell], number: Option<u8>, [fill, ink]: [&str; 2]) {
    tie(canvas, cells);
    canvas.badge(|canvas| {
        ring(canvas, amid(cells), if number.is_some() { 8.0 } else { 6.0 }, fill, "black");
        number.inspect(|number| label(canvas, amid(cells), &number.to_string(), 11.0, ink));
    });
}

fn outside(canvas: &mut Canvas, kind: &Figure, cells: &[Cell], clue: u32, rules: &Rules) {
    let first = centre(cells[0]);
    let edge = Edge::of(cells, rules.side());
    let Some((down, across)) = edge.map(Edge::step).or_else(|| diagonal_step(cells, rules.side()))
    else {
        return;
    };
    let back =
        |cells: f64| (first.0 - cells * SIZE * across as f64, first.1 - cells * SIZE * down as f64);
    if edge.is_none() {
        line(canvas, [back(0.76), back(0.58)], "black", 1.5, &[]);
        head(canvas, back(1.0), back(0.58), 4.0, "black");
        return label(canvas, back(1.0), &clue.to_string(), 17.0, "black");
    }
    // Several clues at one place stand in a row.
    let sharers = Vec::from_iter(
        rules.plan().figures().filter(|own| own.1 == cells && own.0.shape() == Shape::Sight),
    );
    let place = sharers.iter().position(|own| own.0 == kind).unwrap_or(0) as f64
        - (sharers.len() - 1) as f64 / 2.0;
    let (x, y) = back(1.0);
    match has_several_sights(rules) || sharers.len() > 1 {
        true => {
            label(canvas, (x, y + 14.0 * place), &format!("{}{clue}", tag(kind)), 14.0, "black")
        }
        false => label(canvas, (x, y), &clue.to_string(), 20.0, "black"),
    }
}
