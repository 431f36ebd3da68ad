//! What the name of a column or a key says about its value.

use std::sync::LazyLock;

use compact_str::{CompactString, format_compact};
use foldhash::HashMap;

use super::words::rule_words;
use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::rules::Variant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The puzzle, with the rank of its name: 0 is the likeliest.
    Puzzle(u8),
    Solution,
    Id,
    /// A rule string, names of rules, or prose.
    Rules,
    /// What a solver is told, in words.
    Prose,
    /// A value that may name rules, or be about something else.
    Kind,
    Switch(Variant),
    Regions,
    Cages,
    BoxRows,
    BoxColumns,
    BoxShape,
    /// The symbols of the values.
    Charset,
    /// The symbol of a blank.
    Blank,
    /// A rule that no key can give yet.
    OtherRule,
    Drawings,
    /// An earlier run's list of what it left out.
    LeftOut,
    /// A value that may name rules or list cells, but only as a title or a solver's steps do.
    Described,
    Other,
}

const PUZZLES: &str = "puzzle puzzles quizzes quiz question sudoku givens problem mission grid \
    board unsolved input marks initialboard initialgrid initial puzzlestring startinggrid inputs \
    questions";
/// Names of a solution that could also name a guess or a remark.
const VAGUE_SOLUTIONS: &str = "output outputs target targets label labels y result expected \
    groundtruth gold reference correct truth complete completed completion response full filled \
    final sol soln finalboard finalgrid fullgrid fullboard";
/// Where a puzzle is from, and how hard it is.
const ORIGINS: &str = "title name author authors setter creator publisher copyright source url \
    link file filename date version index uuid hash seed difficulty level rating grade technique \
    techniques msgcorrect";
/// What solvers say of a puzzle. Among them are the keys that quadrille writes.
const RESULTS: &str = "differences spare sparerules conflict conflictrules repairs repairrules \
    corrections candidates add counts steps reason sofar stats moves hints hint trace path history \
    emptycells blanks holes mask clues shape size actions explanation reasoning locked fixed \
    prediction predicted guess attempt state progress current canonical strategy strategies cot \
    thinking thoughts rationale";
/// An object under one of these may have the rules or the solution of its record.
const ABOUT: &str = "meta metadata info config options settings properties details extra";

/// The role of each name in `PUZZLES`, `VAGUE_SOLUTIONS`, `ORIGINS` and `RESULTS`.
static LISTED: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    let puzzles = PUZZLES.split(' ').zip(0..).map(|(name, rank)| (name, Role::Puzzle(rank)));
    let solutions = VAGUE_SOLUTIONS.split(' ').map(|name| (name, Role::Solution));
    let described =
        ORIGINS.split(' ').chain(RESULTS.split(' ')).map(|name| (name, Role::Described));
    puzzles.chain(solutions).chain(described).collect()
});

pub(crate) fn role(name: &str) -> Role {
    if !name.contains(char::is_alphabetic) {
        return Role::Other;
    }
    let simple = simple_name(name);
    let has = |part: &str| simple.contains(part);
    if let Some(&role) = LISTED.get(&*simple) {
        return role;
    }
    if let Some(variant) = Variant::named(name).or(Variant::named(simple.trim_start_matches("is")))
        && simple != "x"
    {
        return Role::Switch(variant);
    }
    let rule_endings = ["dots", "sums", "oddcells", "evencells", "nonconsec"];
    let ends_like_a_rule = || rule_endings.iter().any(|ending| simple.ends_with(ending));
    match &*simple {
        "id" | "puzzleid" => Role::Id,
        "kind" => Role::Rules,
        "intro" | "instructions" => Role::Prose,
        "type" | "puzzletype" | "sudokutype" | "gametype" | "mode" | "category" => Role::Kind,
        "regions" | "region" | "regionmap" | "regionids" | "boxes" | "blocks" | "areas"
        | "zones" | "groups" | "layout" | "jigsaw" => Role::Regions,
        "cages" | "cage" | "killer" | "killercage" | "killercages" => Role::Cages,
        "boxheight" | "boxrows" | "boxh" | "blockheight" | "blockrows" => Role::BoxRows,
        "boxwidth" | "boxcols" | "boxcolumns" | "boxw" | "blockwidth" | "blockcols" => {
            Role::BoxColumns
        }
        "box" | "boxsize" | "boxshape" | "blocksize" | "blockshape" | "subgridsize" => {
            Role::BoxShape
        }
        "charset" => Role::Charset,
        "empty" | "blank" => Role::Blank,
        "visualelements" | "drawings" | "overlays" | "underlays" | "shading" | "shaded" => {
            Role::Drawings
        }
        "leftout" => Role::LeftOut,
        "xv" | "lines" | "odd" | "even" | "parity" | "diag" | "greater" | "less" | "signs"
        | "top" | "bottom" => Role::OtherRule,
        _ if ends_like_a_rule() && !has("check") => Role::OtherRule,
        _ if has("solution") || has("answer") || (has("solved") && !has("unsolved")) => {
            Role::Solution
        }
        _ if has("symmetr") || has("givencell") => Role::Described,
        _ if ["rule", "variant", "constraint"].into_iter().any(has) => Role::Rules,
        _ if simple.starts_with("anti") || !rule_words(name.as_bytes()).is_empty() => {
            Role::OtherRule
        }
        _ => Role::Other,
    }
}

/// Whether the name of a solution could also be that of a guess or a remark.
pub(crate) fn is_vague(name: &str) -> bool {
    LISTED.get(&*simple_name(name)) == Some(&Role::Solution)
}

pub(crate) fn is_about_its_record(name: &str) -> bool {
    let simple = simple_name(name);
    ABOUT.split(' ').any(|known| known == simple)
}

/// The name of a field that has none.
pub(crate) fn unnamed(place: usize) -> CompactString {
    format_compact!("field{}", place + 1)
}
