//! Names, ids and fields stay text, whatever they look like and however many they are.

use std::fs;

use crate::cases::*;
use crate::command::run;

#[test]
fn an_id_reads_back_as_the_same_id_under_the_same_rules() {
    let ids = [
        "rules=diagonal",
        "a rules=anti-king",
        P,
        S,
        "1234341221434321",
        "6.04E+80",
        "id=\"x\"",
        "#1",
        "{",
        "1234",
    ];
    for (id, rules) in ids.into_iter().flat_map(|id| [(id, None), (id, Some("odd:r1c2"))]) {
        let input = serde_json::json!({ "id": id, "puzzle": P, "rules": rules }).to_string();
        for [verb, form] in
            [["convert", "line"], ["convert", "marks"], ["convert", "grid"], ["solve", "grid"]]
        {
            let written = run(&[verb, "--to", form], &input).out;
            let [record] = &run(&["check", "--to", "jsonl"], &written).json()[..] else {
                panic!("{written}")
            };
            assert!(
                record["verdict"] == "unique" && record["rules"].as_str() == rules,
                "{written}"
            );
            assert!(form == "grid" || record["id"] == id, "{written}");
        }
    }
}

#[test]
fn names_are_no_markup_in_a_comparison() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    let solver = "<b>[l](u)_x_\u{9b}\u{ffff}=echo unique";
    let compare = |form| {
        let flags = [
            "--engines",
            "dlx",
            "--repeat",
            "1",
            "--external",
            solver,
            "--chart",
            chart.to_str().unwrap(),
        ];
        run(&[&["compare", P, "--to", form], &flags[..]].concat(), "")
    };
    assert!(compare("markdown").out.contains(r"\<b\>\[l\](u)\_x\_"));
    for form in ["jsonl", "csv", "table"] {
        assert!(!compare(form).out.contains('\u{9b}'), "{form}");
    }
    let picture = fs::read_to_string(&chart).unwrap();
    assert!(picture.contains("&lt;b&gt;") && !picture.contains(['\u{9b}', '\u{ffff}']));
}

#[test]
fn columns_of_one_name_all_keep_their_values() {
    let values = Vec::from_iter((0..20_000).map(|number| number.to_string())).join(",");
    let input = format!("puzzle,a_3{}\n{P},x,{values}\n", ",a".repeat(20_000));
    let fields = &run(&["check", "--to", "jsonl"], &input).json()[0]["fields"];
    assert_eq!((fields["a_3"].as_str(), fields["a_20001"].as_str()), (Some("x"), Some("19999")));
    assert!(run(&["check", "--to", "csv"], &input).out.ends_with(&format!(",x,{values}\n")));
}
