//! A setter's round on the command line.

use crate::command::run;

const KILLER: &str = "................ rules=cage:3:r1c1+r1c2,cage:7:r1c3+r1c4,thermo:r2c1+r2c2";

#[test]
fn a_generated_killer_goes_through_every_form_for_other_programs() {
    let killer = run(&["generate", "--variant", "killer", "--seed", "1"], "").out;
    for form in ["fpuzzles", "link", "iss", "iss-link", "killer", "killer-numbers"] {
        let written = run(&["convert", "--to", form], &killer).out;
        assert_eq!(run(&["convert", "--to", "line"], written).out, killer, "{form}");
    }
    run(&["check"], &killer).assert(0, &["unique"]);
    assert_eq!(run(&["check", "--variant", "killer"], &killer).code, 2);
}

#[test]
fn a_form_that_cannot_hold_a_rule_names_it_and_writes_the_other_records() {
    let ran = run(
        &["convert", "--to", "fpuzzles"],
        format!("................ rules=greater:r1c1+r1c2\n{KILLER}"),
    );
    assert!(
        ran.code == 2
            && ran.err.contains("cannot hold the rule greater")
            && ran.out.lines().count() == 1
    );
}

#[test]
fn analyze_names_rules_in_every_form_and_minimize_drops_them_when_asked() {
    let mistyped = KILLER.replace("cage:7", "cage:6");
    let spare = KILLER.replace("................", "1234341221434321");
    for form in ["line", "grid", "csv", "jsonl"] {
        for (input, words) in [(&mistyped, "cage:6:r1c3+r1c4"), (&spare, "thermo:r2c1+r2c2")] {
            // The second mention is that of the analysis, where the form repeats the rule string.
            let mentions = run(&["analyze", "--to", form], input).out.matches(words).count();
            let least = if form == "line" { 1 } else { 2 };
            assert!(mentions >= least, "{form}");
        }
    }
    let json = &run(&["analyze", "--to", "jsonl"], &mistyped).json()[0];
    assert_eq!(json["conflict_rules"], serde_json::json!(["cage:3:r1c1+r1c2", "cage:6:r1c3+r1c4"]));
    let cages =
        |flags: &[&str]| run(&[&["minimize"], flags].concat(), &spare).out.matches("cage").count();
    assert_eq!((cages(&[]), cages(&["--drop-rules"])), (2, 1));
}
