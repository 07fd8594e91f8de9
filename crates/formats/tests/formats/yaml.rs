use kubewright_formats::text;
use kubewright_formats::yaml::Dialect::{Ansible, Kubectl};
use kubewright_formats::yaml::{documents, inline_documents, to_string};
use proptest::prelude::*;
use serde_json::json;

use crate::{seeded, soup, values};

#[test]
fn each_dialect_resolves_scalars_and_keys_its_own_way() {
    for (text, ansible, kubectl) in [
        ("yes", json!(true), json!(true)),
        ("Off", json!(false), json!(false)),
        ("yEs", json!("yEs"), json!("yEs")),
        ("y", json!("y"), json!(true)),
        ("N", json!("N"), json!(false)),
        ("0644", json!(420), json!(420)),
        ("0o644", json!(420), json!(420)),
        ("089", json!("089"), json!(89)),
        ("1e3", json!("1e3"), json!(1000)),
        ("1.5e3", json!("1.5e3"), json!(1500)),
        ("1.5e+3", json!(1500.0), json!(1500)),
        ("1.10", json!(1.1), json!(1.1)),
        ("1.0", json!(1.0), json!(1)),
        ("-.5", json!("-.5"), json!(-0.5)),
        ("1_000", json!(1000), json!(1000)),
        (".7_", json!(0.7), json!(".7_")),
        ("0x1F", json!(31), json!(31)),
        ("0X1F", json!("0X1F"), json!(31)),
        ("-0b11", json!(-3), json!(-3)),
        ("1:30", json!(90), json!("1:30")),
        ("80:8080", json!("80:8080"), json!("80:8080")),
        ("1e400", json!("1e400"), json!("1e400")),
        ("1.2.3", json!("1.2.3"), json!("1.2.3")),
        ("+inf", json!("+inf"), json!("+inf")),
        ("2001-01-01", json!("2001-01-01"), json!("2001-01-01")),
        ("=", json!("="), json!("=")),
        ("'yes'", json!("yes"), json!("yes")),
        ("!!str 1", json!("1"), json!("1")),
        ("!!int '12'", json!(12), json!(12)),
        ("!!binary aGk=", json!("hi"), json!("hi")),
    ] {
        for (dialect, value) in [(Ansible, ansible), (Kubectl, kubectl)] {
            let key = value.as_str().map_or(value.to_string(), String::from);
            let read = documents(&format!("{text}: {text}"), dialect).unwrap();
            assert_eq!(read, [json!({key: value})], "{text} for {dialect:?}");
        }
    }
}

#[test]
fn a_maps_own_keys_win_over_merged_ones_and_the_last_duplicate_wins() {
    let text = "a: &a {x: 1, z: 1}\nb: &b {x: 2, w: 2}\nc: {z: 0, z: 3, <<: [*a, *b], '<<': 4}";
    assert_eq!(documents(text, Kubectl).unwrap()[0]["c"], json!({"x": 1, "w": 2, "z": 3, "<<": 4}));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "a: é\nb: |\n  one\n  two\n---\nc: |\n  end\n";
    let expected = [json!({"a": "é", "b": "one\ntwo\n"}), json!({"c": "end\n"})];
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(to_bytes).collect()
    };
    let saved: [Vec<u8>; _] = [
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        clean.trim_end().into(),
        format!("%YAML 1.1\n---\n# nothing\n---\n{clean}...\n---\n").into(),
        clean.replace("---\n", "---\n\u{feff}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        format!("{}\n\t{}", expected[0], expected[1]).into(),
        format!("{}\n---\n{}", expected[0], expected[1]).into(),
    ];
    for bytes in saved {
        let text = text::decode(&bytes).unwrap();
        assert_eq!(documents(&text, Kubectl).unwrap(), expected, "{text:?}");
    }
}

#[test]
fn inline_text_gains_no_final_line_break() {
    assert_eq!(inline_documents("a: |\n  end").unwrap(), [json!({"a": "end"})]);
}

#[test]
fn another_encoding_is_refused_with_its_line() {
    let message = text::decode(b"a: b\nc: caf\xe9\n").unwrap_err().to_string();
    assert!(message.starts_with("line 2: not UTF-8"), "{message}");
}

#[test]
fn errors_give_the_line_and_cause_but_no_content() {
    for (text, line, cause) in [
        ("a: 1\nb: hunter2: x", 2, "mapping values are not allowed"),
        ("a:\n\thunter2: 1", 2, "tab"),
        ("a: 1\nb: *hunter2", 2, "unknown anchor"),
        ("a: 1\nb: !hunter2", 2, "unsupported tag"),
        ("a: !!int hunter2", 1, "does not fit its tag"),
        ("a: @hunter2", 1, "quote the value"),
        ("a: {{ hunter2 }}", 1, "template"),
        ("a: &hunter2 [*hunter2]", 1, "contains it"),
        ("a: 1\n<<: hunter2", 2, "'<<' takes a map"),
        ("a: .inf", 1, "infinity"),
        ("kind: A\nmetadata: hunter2\nkind: B\nmetadata: {}", 4, "'---'"),
        ("a:\u{a0}hunter2\nb: 1", 2, "see line 1: a no-break space"),
        ("a:\n\u{a0}\u{a0}hunter2: 1", 2, "no-break space"),
        ("// hunter2\n{\n\"a\": 1}", 3, "see line 1: JSON has no comments"),
        ("{\n// hunter2\n\"a\": 1}", 2, "JSON has no comments"),
        ("```yaml\na: hunter2", 1, "Markdown"),
        ("a: 1\n{{- if hunter2 }}\nb: 2", 2, "template"),
        ("{\"a\": 1}\n{\"b\": 2}\n{\"c\": hunter2", 3, "invalid JSON"),
    ] {
        let error = documents(text, Kubectl).unwrap_err();
        let message = error.to_string();
        assert!(error.line == line && message.contains(cause), "{text:?}: {message}");
        assert!(!message.contains("hunter2"), "{message}");
    }
}

#[test]
fn output_has_kubectls_layout() {
    let value =
        json!({"a": [{"b": "y", "c": []}, "--flag=1"], "d": {"e": "one\ntwo\n", "f": "\x1b"}});
    let text =
        "a:\n- b: \"y\"\n  c: []\n- --flag=1\nd:\n  e: |\n    one\n    two\n  f: \"\\u001B\"\n";
    assert_eq!(to_string(&value), text);
}

#[test]
fn a_long_key_reads_back() {
    let value = json!({"a": [{"k".repeat(2000): [1], "l".repeat(2000): {"b": "c\nd"}}]});
    assert_eq!(documents(&to_string(&value), Kubectl).unwrap(), [value]);
}

fn tricky() -> impl Strategy<Value = String> {
    const TOKENS: &[&str] = &[
        "a", "y", "no", "null", "0", "1", "8", "e", "x", "_", ".", "-", "+", ":", " ", "  ", "\n",
        "\n", "\t", "\r", "#", "---", "...", "<<", "&a", "*a", "!", "!!int", "|", ">", "?", "[",
        "]", "{", "}", ",", "'", "\"", "\\", "%", "é", "\u{85}", "\u{a0}", "\u{feff}",
    ];
    soup(TOKENS, 7)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_reads_back_in_both_dialects(value in values(tricky)) {
        let expected = [if value.is_object() { value } else { json!([value]) }];
        for text in [to_string(&expected[0]), format!("{:#}", expected[0])] {
            for dialect in [Ansible, Kubectl] {
                prop_assert_eq!(&documents(&text, dialect).unwrap(), &expected, "{}", text);
            }
        }
    }

    #[test]
    fn any_text_reads_or_fails_within_its_lines(parts in prop::collection::vec(tricky(), 0..6)) {
        let text = parts.join(": ");
        for dialect in [Ansible, Kubectl] {
            if let Err(error) = documents(&text, dialect) {
                prop_assert!((1..=text.matches(['\n', '\r']).count() + 2).contains(&error.line));
            }
        }
    }
}

#[test]
fn the_manuals_table_of_unquoted_values_is_true() {
    let page = include_str!("../../../../docs/limits.md");
    let table = page.split_once("## Unquoted values").unwrap().1;
    let rows: Vec<_> = table.lines().filter(|line| line.starts_with("| `")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let cells: Vec<_> = row.split('`').skip(1).step_by(2).collect();
        let (texts, values) = cells.split_at(cells.len() - 2);
        for (dialect, value) in [Ansible, Kubectl].into_iter().zip(values) {
            for text in texts {
                assert_eq!(documents(text, dialect).unwrap()[0].to_string(), *value, "{text}");
            }
        }
    }
}
