use kubewright_formats::limits::MAX_DEPTH;
use kubewright_formats::yaml::Dialect::Kubectl;
use kubewright_formats::yaml::documents;

fn refusal(text: &str) -> String {
    documents(text, Kubectl).err().map(|error| error.to_string()).unwrap_or_default()
}

#[test]
fn nesting_is_refused_just_past_the_limit_in_every_style() {
    let styles: [fn(usize) -> String; _] = [
        |depth| "[".repeat(depth) + &"]".repeat(depth),
        |depth| "{\"a\":".repeat(depth) + "1" + &"}".repeat(depth),
        |depth| "- ".repeat(depth) + "x",
        |depth| format!("- &a {}{}\n- [*a]", "[".repeat(depth - 2), "]".repeat(depth - 2)),
    ];
    for style in styles {
        assert_eq!(refusal(&style(MAX_DEPTH)), "");
        for depth in [MAX_DEPTH + 1, 100_000] {
            let message = refusal(&style(depth));
            assert!(message.contains("limit of 100 levels"), "{message}");
        }
    }
}

fn laughs(levels: usize) -> String {
    let level = |at| format!("l{at}: &l{at} [{}]\n", format!("*l{},", at - 1).repeat(10));
    format!("---\nl0: &l0 ha\n{}", (1..=levels).map(level).collect::<String>())
}

#[test]
fn alias_bombs_are_refused_even_when_spread_over_documents() {
    let long_text = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(1000));
    for bomb in [laughs(30), laughs(4).repeat(100), long_text] {
        assert!(refusal(&bomb).contains("aliases expand past the limit"));
    }
}

#[test]
fn one_anchor_may_be_used_thousands_of_times() {
    let text = format!("- &a {{image: web, env: [{{name: a}}]}}\n{}", "- <<: *a\n".repeat(5000));
    assert_eq!(documents(&text, Kubectl).unwrap()[0][5000]["image"], "web");
}
