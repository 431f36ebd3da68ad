//! What must hold of whatever a parser accepts, beyond that it does not panic.

use std::hint::black_box;

use quadrille::sudoku::{self, Alphabet, Engine, Puzzle, Reader, Solver};
use quadrille::tiling::{AnyFormat, Tiling};
use quadrille::{Budget, Checkpoint, ShardResult, cover};
use sha2::{Digest, Sha256};

/// A puzzle that was read can be written, and reads back the same.
pub fn sudoku(bytes: &[u8], format: Option<sudoku::Format>) {
    let mut reader = Reader::new(bytes);
    if let Some(format) = format {
        reader = reader.format(format);
    }
    let reader = match bytes.len() % 8 {
        0 => reader.keep_text(),
        1 => reader.column("2"),
        2 => reader.alphabet(Alphabet::Hex),
        3 => reader.ignore("cages").ignore("solution"),
        4 | 5 => reader.look_ahead(),
        _ => reader,
    };
    for record in reader.flatten() {
        let Ok(puzzle) = record.puzzle() else { continue };
        if let Some(Ok(stated)) = record.stated_solution() {
            puzzle.first_fault(stated);
        }
        record.fields().for_each(drop);
        let plain = puzzle.clone().with_alphabet(Alphabet::Digits);
        if plain.givens().side() <= 9 {
            let back: Puzzle = plain.to_string().parse().expect("a written puzzle reads back");
            assert!(back.givens().cells().all(|cell| back.allowed(cell).eq(plain.allowed(cell))));
        }
    }
}

/// The bytes behind each kind of start, which a fuzzer would seldom find or keep.
pub fn sudoku_after(starts: &[&str], bytes: &[u8]) {
    if let Some((&choice, rest)) = bytes.split_first() {
        sudoku(&[starts[usize::from(choice) % starts.len()].as_bytes(), rest].concat(), None);
    }
}

/// Rules that were read can be drawn, and have one count by two engines and in every form.
pub fn rules_after(starts: &[&str], bytes: &[u8]) {
    let Some((&choice, rest)) = bytes.split_first() else { return };
    let text = [starts[usize::from(choice) % starts.len()].as_bytes(), rest].concat();
    let Some(Ok(puzzle)) = str::from_utf8(&text).ok().map(str::parse::<Puzzle>) else { return };
    black_box(puzzle.to_svg(None));
    black_box(puzzle.draw_with_cages());
    black_box(puzzle.to_killer().ok());
    let solver = |engine| Solver::new().engine(engine).budget(Budget::new().nodes(2000));
    let first =
        solver(Engine::Domains).solve(&puzzle).expect("it solves anything").value.solution();
    assert!(first.is_none_or(|grid| puzzle.is_solution(&grid)));
    if puzzle.givens().side() == 4 {
        let count =
            |puzzle: &Puzzle, engine| solver(engine).count(puzzle).ok()?.value.exact().cloned();
        let expected = count(&puzzle, Engine::Domains);
        assert!(count(&puzzle, Engine::Dlx).is_none_or(|by_dlx| Some(by_dlx) == expected));
        for text in [puzzle.to_string(), puzzle.to_json()].into_iter().chain(puzzle.to_iss()) {
            assert_eq!(count(&text.parse().expect(&text), Engine::Domains), expected, "{text}");
        }
    }
}

/// A problem that was read can be written, and its first cover is one.
pub fn cover(bytes: &[u8], format: cover::Format) {
    // A few bytes may announce ten million items, which is within the limits but slows the fuzzer.
    let announced =
        bytes.trim_ascii_start().iter().take_while(|byte| byte.is_ascii_digit()).count();
    if matches!(format, cover::Format::Orlib | cover::Format::Scp | cover::Format::Rail)
        && (5..9).contains(&announced)
    {
        return;
    }
    let (_, bytes) = AnyFormat::detect(bytes).expect("memory does not fail");
    let Ok(parsed) = format.read(bytes) else { return };
    if parsed.problem.primary_items().len() < 1000 {
        let mut text = Vec::new();
        parsed.problem.write_dlx(&mut text).expect("memory takes any text");
        let back =
            cover::Format::Dlx.read(&text[..]).expect("a written problem reads back").problem;
        assert_eq!(back.options().len(), parsed.problem.options().len());
        let first =
            back.search().budget(Budget::new().nodes(200)).solve().expect("auto solves anything");
        assert!(first.value.solution().is_none_or(|cover| back.verify(cover.options()).is_ok()));
    }
}

/// A tiling that was read has a group, and its first cover can be drawn.
pub fn tiling(bytes: &[u8]) {
    // A few digits may ask for a board that is within the limits but slows the fuzzer.
    if bytes.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)) {
        return;
    }
    let (_, bytes) = AnyFormat::detect(bytes).expect("memory does not fail");
    let Ok(tiling) = Tiling::read(bytes) else { return };
    if tiling.problem().options().len() < 2000 {
        let search = tiling.search().budget(Budget::new().nodes(200));
        let order = search.count_distinct().expect("auto counts anything").value.group_order;
        assert!(order.is_some_and(|order| (48u8 % order).bits() == 0));
        if let Some(cover) = search.solve().expect("auto solves anything").value.solution() {
            assert!(tiling.problem().verify(cover.options()).is_ok());
            black_box(tiling.draw(&cover));
            black_box(tiling.draw_in_colour(&cover));
            black_box(tiling.to_svg(Some(&cover)));
        }
    }
}

/// Checkpoints and shard results, one on each line, read back the same and merge in any order.
pub fn stored(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    let mut results = Vec::new();
    for line in text.lines() {
        let resealed = with_right_checksum(line);
        let as_given = read_stored(line);
        let mended = resealed.as_deref().and_then(read_stored);
        if let Some(result) = as_given.or(mended) {
            results.push(result);
        }
    }
    let total = ShardResult::merge(&results).ok();
    if total.is_some() {
        assert_eq!(results.len(), results[0].shard().total() as usize);
    }
    results.reverse();
    assert_eq!(ShardResult::merge(&results).ok(), total);
}

/// The result in a checkpoint or a shard result, each of which must print and read back the same.
fn read_stored(text: &str) -> Option<ShardResult> {
    let result = if let Ok(checkpoint) = text.parse::<Checkpoint>() {
        assert_eq!(checkpoint.to_string().parse().as_ref(), Ok(&checkpoint));
        checkpoint.result()
    } else {
        text.parse().ok()?
    };
    assert_eq!(result.to_string().parse().as_ref(), Ok(&result));
    Some(result)
}

/// Mends the checksum of a stored file. Without this, no changed file would get past that check.
fn with_right_checksum(text: &str) -> Option<String> {
    let mut file: serde_json::Value = serde_json::from_str(text).ok()?;
    file.as_object_mut()?.remove("checksum");
    file.sort_all_objects();
    let mut hasher = Sha256::new();
    for part in ["checksum", &file.to_string()] {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    let digits = hasher.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    file["checksum"] = serde_json::Value::String(digits);
    Some(file.to_string())
}
