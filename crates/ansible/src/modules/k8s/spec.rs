use crate::connection;
use crate::options::{input, wait, write};
use crate::spec::{Opt, Spec, Type};

pub fn spec() -> Spec {
    let state = Opt::str(
        "state",
        "Whether the objects should exist. `patched` changes those that exist, and creates none.",
    )
    .choices(&["present", "absent", "patched"])
    .default("present");
    let waits = wait::options(
        "Wait until workloads have rolled out, Pods are ready and Jobs are complete or, with `absent`, until the objects are gone.",
    );
    Spec {
        name: "k8s",
        summary: "Manage objects of any kind",
        description: &[
            "Creates, changes or deletes the objects of a definition, in order. Whatever the task does not mention stays as it is.",
            "`api_version`, `kind`, `name` and `namespace` fill in what a document lacks, or name an object on their own.",
        ],
        options: [
            vec![state],
            input::target_options(),
            input::definition_options(),
            content(),
            writing(),
            deleting(),
            waits,
            connection::options(),
        ]
        .concat(),
        mutually_exclusive: &[
            &["resource_definition", "src"],
            &["template", "resource_definition"],
            &["template", "src"],
            &["merge_type", "apply"],
            &["name", "generate_name"],
        ],
        returns: &[
            (
                "result",
                "dict",
                "For one document, the object; after a delete, the server's reply. For several, `results` lists an entry with these keys for each.",
            ),
            ("method", "str", "`create`, `update`, `replace`, `apply` or `delete`."),
            ("duration", "int", "The whole seconds that the wait took, if there was one."),
            ("error", "dict", "With `continue_on_error`, why this document failed."),
            (
                "pruned",
                "list",
                "With `apply_set.prune`, the `kind`, `namespace` and `name` of each pruned object.",
            ),
        ],
        examples: include_str!("../../../examples/k8s.yml"),
        replaces: &["kubernetes.core.k8s"],
        ..Spec::default()
    }
}

fn content() -> Vec<Opt> {
    vec![
        Opt::raw(
            "template",
            "A Jinja template in `templates/`, or a list of them, rendered on the controller. Each is a path, or a dictionary \
             of `path` and any of `newline_sequence`, `variable_start_string`, `variable_end_string`, `block_start_string`, \
             `block_end_string`, `trim_blocks` and `lstrip_blocks`.",
        )
        .template(),
        Opt::raw(
            "from_files",
            "Files to put in a ConfigMap or Secret, binary ones too. A path or a list of paths gives keys named as the files, \
             and a folder gives its files. A dictionary maps each key to a path. Paths are found as for `src`.",
        )
        .controller_file(),
        Opt::bool("append_hash", "Append a hash of its content to the name of a ConfigMap or Secret.").default(false),
        Opt::str("generate_name", "For a document without a name, create a new object with this prefix on every run."),
        input::label_selectors_option(
            "Write only the documents whose labels match all of these. With `absent`, delete the live objects that match: \
             the named one, or without a name every one of the kind, in all namespaces unless `namespace` is given.",
        ),
        input::hidden_fields_option(),
    ]
}

fn writing() -> Vec<Opt> {
    vec![
        write::apply_option(),
        Opt::dict("server_side_apply", "With `apply`, have the server merge the definition and track who owns each field.").options(vec![
            Opt::str("field_manager", "The name under which the fields are owned.").required(),
            Opt::bool("force_conflicts", "Take over fields that another manager owns.").default(false),
        ]),
        write::force_option(),
        write::merge_type_option(&["merge", "strategic-merge"]),
        Opt::bool("create_only", "Create a missing object, and leave an existing one as it is. Suits generated passwords.").default(false),
        Opt::bool(
            "recreate",
            "When the server refuses to change an immutable field, delete the object and create it from the definition alone. \
             Namespaces, CRDs, PersistentVolumes and their claims are never recreated.",
        )
        .default(false),
        Opt::dict("validate", "What to do about fields that the server does not know. Without it, they give warnings.").options(vec![
            Opt::bool("fail_on_error", "Fail, and write nothing of that document."),
            Opt::bool("strict", "Whether an unknown or repeated field counts as an error.").default(true),
            Opt::str("version", "Has no effect: the server validates by its own version."),
        ]),
        Opt::bool("continue_on_error", "Go on after a document fails, and put its `error` in its entry.").default(false),
        Opt::bool(
            "parallel",
            "Write documents concurrently: Namespaces and CRDs first, then configuration, then workloads, and webhook \
             configurations last. The waits follow all writes. Results stay in document order.",
        )
        .default(false),
        Opt::dict("apply_set", "Record the documents as the members of a named set, so that those dropped later can be pruned.").options(vec![
            Opt::str("name", "The set's name, which is also that of the ConfigMap that records it.").required(),
            Opt::str("namespace", "The namespace of that ConfigMap. The default is the task's `namespace`; one of them is required."),
            Opt::bool("prune", "Delete the members that the documents no longer hold. Nothing is pruned if a document failed.").default(false),
            Opt::list("prune_kinds", Type::Str, "Which of Namespaces, CRDs, PersistentVolumes and their claims may be pruned too."),
        ]),
    ]
}

fn deleting() -> Vec<Opt> {
    vec![
        Opt::bool("delete_all", "With `absent`, `kind` and no name or definition, delete every object of the kind, in all namespaces unless `namespace` is given.")
            .aliases(&["all"])
            .default(false),
        Opt::dict("delete_options", "How the server deletes.").options(vec![
            Opt::str("propagationPolicy", "What becomes of the objects that this one owns.").choices(&["Foreground", "Background", "Orphan"]),
            Opt::int("gracePeriodSeconds", "How long the object may take to end."),
            Opt::dict("preconditions", "Fail unless the object has these.").options(vec![
                Opt::str("resourceVersion", "Its `metadata.resourceVersion`."),
                Opt::str("uid", "Its `metadata.uid`."),
            ]),
        ]),
    ]
}
