//! What the name of a column or a key says about its value.

use compact_str::{CompactString, format_compact};

use super::words::rule_words;
use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::rules::Variant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// With its rank, 0 being the likeliest.
    Puzzle(u8),
    Solution,
    Id,
    /// A rule string, names of rules, or prose.
    Rules,
    /// What a solver is told, in words.
    Prose,
    /// It may name rules, or be about something else.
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
    /// It may name rules or list cells, but as a title or a solver's steps do.
    Described,
    Other,
}

const PUZZLES: &str = "puzzle puzzles quizzes quiz question sudoku givens problem mission grid \
    board unsolved input marks initialboard initialgrid initial puzzlestring startinggrid inputs \
    questions";
/// Each could also name a guess or a remark.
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
    prediction predicted guess attempt state progress current canonical";
/// An object under one of these may have the rules or the solution of its record.
const ABOUT: &str = "meta metadata info config options settings properties details extra";

fn position(list: &str, name: &str) -> Option<usize> {
    list.split(' ').position(|known| known == name)
}

pub(crate) fn role(name: &str) -> Role {
    let simple = simple_name(name);
    let is_among = |list: &str| position(list, &simple).is_some();
    let has = |part: &str| simple.contains(part);
    if let Some(rank) = position(PUZZLES, &simple) {
        return Role::Puzzle(rank as u8);
    } else if let Ok(variant) = name.parse().or_else(|_| simple.trim_start_matches("is").parse())
        && simple != "x"
    {
        return Role::Switch(variant);
    }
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
        "dots" | "xv" | "sums" | "lines" | "odd" | "even" | "parity" => Role::OtherRule,
        _ if is_among(VAGUE_SOLUTIONS)
            || has("solution")
            || has("answer")
            || (has("solved") && !has("unsolved")) =>
        {
            Role::Solution
        }
        _ if is_among(ORIGINS) || is_among(RESULTS) || has("symmetr") || has("givencell") => {
            Role::Described
        }
        _ if ["rule", "variant", "constraint"].into_iter().any(has) => Role::Rules,
        _ if simple.starts_with("anti") || !rule_words(name.as_bytes()).is_empty() => {
            Role::OtherRule
        }
        _ => Role::Other,
    }
}

/// Whether the name of a solution could also be that of a guess or a remark.
pub(crate) fn is_vague(name: &str) -> bool {
    position(VAGUE_SOLUTIONS, &simple_name(name)).is_some()
}

pub(crate) fn is_about_its_record(name: &str) -> bool {
    position(ABOUT, &simple_name(name)).is_some()
}

/// The name of a field that has none.
pub(crate) fn unnamed(place: usize) -> CompactString {
    format_compact!("field{}", place + 1)
}
