use serde_json::{Value, json};

use super::*;
use crate::error::Result;

fn with_root<T>(text: &str, read: impl FnOnce(Node<'_>) -> Result<T>) -> Result<T> {
    read(Document::parse(&Strict::new(text), None).root()?)
}

fn parse(text: &str) -> Result<Value> {
    with_root(text, |root| Ok(json!(root)))
}

#[test]
fn comments_and_trailing_commas_are_skipped_outside_text_only() {
    let text = "// é\n{\"a\": [1, -2, 0.5, /* ] */ ], # x\n \"b\": \"\\\"// ,] /*\\\\\",\n},";
    assert_eq!(parse(text), Ok(json!({"a": [1, -2, 0.5], "b": "\"// ,] /*\\"})));
}

#[test]
fn a_syntax_error_gives_the_line_the_column_and_the_path() {
    for (text, message) in [
        ("{\n/*é*/ \"a\": [0, NaN]}", "line 2, column 16: a[1]: numbers must be finite"),
        ("{\"a\": {\"b\": -Infinity}}", "line 1, column 14: a.b: numbers must be finite"),
        ("{\"a\": 1e999}", "line 1, column 11: a: number out of range"),
        ("{'a': 1}", "line 1, column 2: text goes in straight double quotes"),
        ("{\"a\": 1\n \"b\": 2}", "line 2, column 2: expected `,` or `}`"),
        ("[1,,]", "line 1, column 4: [1]: expected a JSON value"),
        ("[1 /* ]", "line 1, column 4: this comment is never closed"),
        ("{} {}", "line 1, column 4: trailing characters"),
    ] {
        assert_eq!(parse(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn every_cut_of_a_document_is_refused() {
    let text = r#"{"é": [1.5e3, {"b": "\u00e9\\"}, true], /* c */ "d": null}"#;
    for (end, _) in text.char_indices() {
        let error = parse(&text[..end]).unwrap_err().to_string();
        assert!(error.starts_with("line 1, column "), "{error}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let error = parse(&"[".repeat(1_000_000)).unwrap_err().to_string();
    assert!(error.ends_with(": nested more than 64 deep"), "{error}");
}

#[test]
fn whole_numbers_keep_all_their_bits() {
    let read = |text| with_root(text, |root| root.read::<u64>()).ok();
    assert_eq!(read("18446744073709551615"), Some(u64::MAX));
    assert_eq!(read("3.0"), Some(3));
    assert_eq!(["18446744073709551616", "1e17", "-1", "0.5"].map(read), [None; 4]);
}
