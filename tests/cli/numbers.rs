//! Numbers reach spreadsheets and readers of JSON as the numbers that they are.

use serde_json::json;

use crate::cases::P;
use crate::command::run;

fn field_in_csv(field: &str) -> String {
    let ran = run(&["convert", "--to", "csv"], format!("puzzle,score\n{P},{field}\n"));
    ran.out.trim_end().rsplit(',').next().unwrap().to_owned()
}

#[test]
fn in_csv_a_number_is_no_formula() {
    for number in ["-1.5", "-3", "+7", "-.5", "-2.5e-3", "-1E6"] {
        assert_eq!(field_in_csv(number), number);
    }
    for formula in ["=1", "-1+1", "-1-1", "+A1", "-E1", "-inf", "-NaN", "@1", "-", "--1", "-1e"] {
        assert_eq!(field_in_csv(formula), format!("'{formula}"));
    }
}

#[test]
fn in_json_a_cost_is_a_string_only_past_what_a_double_holds() {
    let cases = [
        ("-3", json!(-3)),
        ("9007199254740992", json!(9007199254740992u64)),
        ("-9007199254740992", json!(-9007199254740992i64)),
        ("9007199254740993", json!("9007199254740993")),
        ("-9007199254740993", json!("-9007199254740993")),
    ];
    for (cost, expected) in cases {
        let arguments = ["solve", "--from", "dlx", "--cheapest", "--to", "jsonl"];
        let ran = run(&arguments, format!("a\na |{cost}\n"));
        assert_eq!(ran.json()[0]["costs"], json!([expected]));
    }
}

#[test]
fn in_json_a_large_bound_is_a_string() {
    let problem = crate::instances::queens(30);
    let (items, options) = problem.split_once('\n').unwrap();
    let priced = format!("paid {items} \npaid |9007199254740993\n{options}");
    let arguments = ["solve", "--from", "dlx", "--cheapest", "-n", "100000", "--to", "jsonl"];
    let ran = run(&[&arguments[..], &["--max-nodes", "20000"]].concat(), priced);
    assert_eq!(ran.code, 3, "{}", ran.err);
    assert_eq!(ran.json()[0]["bound"], "9007199254740993");
}
