//! The manual's reference pages, in Markdown.

use super::{COLLECTION, File, NOTICE, described};
use crate::spec::{Opt, Plugin, Spec};

pub(super) fn pages(specs: &[Spec]) -> Vec<File> {
    let shared = connection_options(specs);
    let mut pages: Vec<File> =
        specs.iter().map(|spec| (file_name(spec), page(spec, &shared))).collect();
    pages.push(("README.md".into(), index(specs, &shared)));
    pages
}

/// The options with an environment variable that most modules take. The index lists them once.
fn connection_options(specs: &[Spec]) -> Vec<&Opt> {
    let has_variable = |option: &Opt| {
        !option.env.is_empty() || option.options.iter().any(|key| !key.env.is_empty())
    };
    let is_common =
        |option| specs.iter().filter(|spec| takes(spec, option)).count() * 2 > specs.len();
    specs
        .iter()
        .map(|spec| spec.options.iter().filter(|o| has_variable(o) && is_common(o)).collect())
        .max_by_key(Vec::len)
        .unwrap_or_default()
}

fn takes(spec: &Spec, option: &Opt) -> bool {
    spec.options.iter().any(|own| (own.name, own.doc) == (option.name, option.doc))
}

fn file_name(spec: &Spec) -> String {
    match spec.plugin() {
        (Plugin::Module, name) => format!("{name}.md"),
        (plugin, name) => format!("{name}_{}.md", plugin.folder()),
    }
}

fn title(spec: &Spec) -> String {
    match spec.plugin() {
        (Plugin::Module, name) => format!("`{name}`"),
        (plugin, name) => format!("`{name}` {}", plugin.folder()),
    }
}

fn index(specs: &[Spec], shared: &[&Opt]) -> String {
    let rows = specs.iter().map(|spec| {
        let link = format!("[{}]({})", title(spec), file_name(spec));
        [link, spec.summary.into(), code_list(spec.replaces)]
    });
    document(&[
        "# Modules".into(),
        format!(
            "These are in the collection `{COLLECTION}`, and `ansible-doc` shows the same pages. \
             Every module is in the `module_defaults` group `group/{COLLECTION}.k8s`."
        ),
        table(["Name", "Purpose", "Replaces"], rows),
        "## Connection options".into(),
        "[Connecting](../connecting.md) explains how they combine.".into(),
        options_table(shared),
    ])
}

fn page(spec: &Spec, shared: &[&Opt]) -> String {
    let mut own: Vec<&Opt> = spec.options.iter().collect();
    let mut blocks = vec![format!("# {}", title(spec)), format!("{}.", spec.summary)];
    blocks.extend(spec.description.iter().map(|&text| text.to_owned()));
    blocks.push("## Options".into());
    if !shared.is_empty() && shared.iter().all(|option| takes(spec, option)) {
        own.retain(|option| shared.iter().all(|other| other.name != option.name));
        blocks.push("It takes the [connection options](README.md#connection-options).".into());
    }
    if !own.is_empty() {
        blocks.push(options_table(&own));
    }
    let rule = |words, group: &[&str]| format!("Give {words} of {}.", code_list(group));
    let rules: Vec<_> = (spec.required_one_of.iter().map(|group| rule("at least one", group)))
        .chain(spec.mutually_exclusive.iter().map(|group| rule("at most one", group)))
        .collect();
    if !rules.is_empty() {
        blocks.push(rules.join(" "));
    }
    let returns =
        spec.returns.iter().map(|&(key, kind, doc)| [format!("`{key}`"), kind.into(), doc.into()]);
    blocks.extend([
        "## Result".into(),
        table(["Key", "Type", "Meaning"], returns),
        "## Examples".into(),
        format!("```yaml\n{}\n```", spec.examples.trim()),
    ]);
    document(&blocks)
}

fn options_table(options: &[&Opt]) -> String {
    table(["Option", "Type", "Meaning"], options.iter().flat_map(|option| rows("", option)))
}

/// The option's row, and those of its keys.
fn rows(parent: &str, option: &Opt) -> Vec<[String; 3]> {
    let name = format!("{parent}{}", option.name);
    let mut kind = match option.elements {
        Some(elements) => format!("list of {}", elements.name()),
        None => option.kind.name().into(),
    };
    if option.required {
        kind += ", required";
    }
    if let Some(default) = &option.default {
        let text = default.as_str().filter(|text| text.starts_with(char::is_alphanumeric));
        kind += &format!(", default `{}`", text.map_or(default.to_string(), Into::into));
    }
    let mut meaning = described(option);
    for (label, names) in [("Choices", &option.choices), ("Also named", &option.aliases)] {
        if !names.is_empty() {
            meaning += &format!(" {label}: {}.", code_list(names));
        }
    }
    let mut all = vec![[format!("`{name}`"), kind, meaning]];
    all.extend(option.options.iter().flat_map(|key| rows(&format!("{name}."), key)));
    all
}

fn code_list(names: &[&str]) -> String {
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

fn table(head: [&str; 3], rows: impl Iterator<Item = [String; 3]>) -> String {
    let lines = [head.map(String::from), ["---"; 3].map(String::from)].into_iter().chain(rows);
    let line = |cells: [String; 3]| {
        format!("| {} |", cells.map(|cell| cell.replace('|', r"\|")).join(" | "))
    };
    lines.map(line).collect::<Vec<_>>().join("\n")
}

fn document(blocks: &[String]) -> String {
    format!("<!-- {NOTICE} -->\n{}\n", blocks.join("\n\n"))
}
