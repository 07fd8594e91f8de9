use kubewright_client::{Pem, Settings};
use kubewright_engine::{Action, Engine, Error, IfMissing, Intent, Outcome};
use kubewright_model::Object;
use kubewright_model::manifest::{self, Defaults};
use kubewright_model::plan::Strategy;
use serde_json::{Value, json};

use crate::connection;
use crate::options::input;
use crate::report::{Failed, Report, headed_diff};
use crate::spec::{Opt, Spec};
use crate::task::Task;

pub fn spec() -> Spec {
    let own = vec![
        Opt::str("api_endpoint", "The API server, as `host`, `host:port` or a URL. With it, no `K8S_AUTH_*` variable applies.")
            .aliases(&["endpoint"]),
        Opt::raw("inline_data", "An object, a list of objects, or YAML text with any number of documents."),
        Opt::path("file_reference", "A YAML or JSON file with any number of documents.").controller_file(),
        Opt::str("state", "`present` creates what is missing and leaves the rest. `update` patches and `replace` replaces; both need the object to exist.")
            .choices(&["present", "absent", "update", "replace"])
            .default("present"),
        Opt::str("patch_operation", "The patch type for `update`. For `JSON Patch`, use `k8s_json_patch`.")
            .aliases(&["patch_strategy"])
            .choices(&["JSON Patch", "Merge Patch", "Strategic Merge Patch"])
            .default("Strategic Merge Patch"),
        Opt::str("url_username", "The user for basic authentication. With only a password, it is `admin`.").aliases(&["username"]),
        Opt::str("url_password", "The password for basic authentication.").aliases(&["password"]).secret(),
        Opt::str("certificate_authority_data", "The authority that signed the server's certificate, as PEM text or base64."),
        Opt::bool("insecure", "Use plain HTTP, as for `kubectl proxy`, where `api_endpoint` has no scheme."),
        Opt::bool("force_basic_auth", "Has no effect: credentials are always sent with the first request.").default(true),
        Opt::str("http_agent", "The `User-Agent` header."),
    ];
    let shared = connection::options()
        .into_iter()
        .filter(|option| !["username", "password"].contains(&option.name));
    Spec {
        name: "kubernetes",
        summary: "Manage objects of any kind, with the options of Ansible's early kubernetes module",
        description: &[
            "For playbooks written against the `kubernetes` module of Ansible 2.1 to 2.8. New playbooks should use `k8s`.",
            "Objects are written in order, to the namespace `default` unless they name another. \
             A kind's letter case and `apiVersion` do not matter where the kind is unambiguous.",
        ],
        options: own.into_iter().chain(shared).collect(),
        mutually_exclusive: &[
            &["file_reference", "inline_data"],
            &["url_username", "insecure"],
            &["url_password", "insecure"],
        ],
        required_one_of: &[
            &["file_reference", "inline_data"],
            &["api_endpoint", "host", "kubeconfig", "context"],
        ],
        returns: &[(
            "api_response",
            "list",
            "For each document, the object or, with `absent`, a sentence.",
        )],
        examples: include_str!("../../examples/kubernetes.yml"),
        replaces: &["kubernetes"],
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let (strategy, if_missing) = strategy(task)?;
    let engine = task.connect_to(settings(task)?, None).await?;
    let objects = match task.args["inline_data"] {
        Value::Null => input::files(task, engine, "file_reference").await?,
        _ => input::inline(task, "inline_data")?,
    };
    objects.iter().try_for_each(manifest::require_identity)?;

    let (mut changed, mut responses, mut diffs) = (Vec::new(), Vec::new(), Vec::new());
    let mut failure = None;
    for mut object in objects {
        Defaults { namespace: "default", ..Defaults::default() }.fill(&mut object);
        let url = locate(engine, &mut object).await;
        match engine.reconcile(Intent { if_missing, ..Intent::new(object, strategy.clone()) }).await
        {
            Ok(outcome) => {
                changed.extend(outcome.changed().then(|| outcome.id.clone()));
                let (heading, sentence) = (outcome.id.to_string(), sentence(&outcome));
                let mut entry = Report::plain(task).outcome(outcome);
                diffs.extend(headed_diff(&entry, &heading));
                responses.push(sentence.map_or_else(|| entry["result"].take(), Value::from));
            }
            Err(failed) => {
                failure = Some(Failed::from(failed.error).with(json!({ "url": url })));
                break;
            }
        }
    }
    let mut result = json!({ "changed": !changed.is_empty(), "api_response": responses });
    result.set_given(&["diff"], if diffs.len() == 1 { diffs.remove(0) } else { diffs.into() });
    match failure {
        Some(failed) => Err(failed.after_changing(&changed).with(result)),
        None => Ok(result),
    }
}

fn strategy(task: &Task) -> Result<(Strategy, IfMissing), Failed> {
    Ok(match (task.text("state"), task.text("patch_operation")) {
        ("absent", _) => (Strategy::delete(), IfMissing::Skip),
        ("replace", _) => (Strategy::Replace, IfMissing::Fail),
        ("update", "JSON Patch") => {
            return Err(Failed::new(
                "patch_operation 'JSON Patch' takes operations, not an object. Use k8s_json_patch for that",
            ));
        }
        ("update", "Merge Patch") => (Strategy::merge(), IfMissing::Fail),
        ("update", _) => (Strategy::patch(), IfMissing::Fail),
        _ => (Strategy::CreateOnly, IfMissing::Create),
    })
}

fn settings(task: &Task) -> Result<Settings, Failed> {
    let given = |option| Some(task.text(option).to_string()).filter(|text| !text.is_empty());
    let mut settings = match given("api_endpoint") {
        None => task.settings()?,
        Some(endpoint) => {
            let settings =
                connection::settings_without_variables(&task.connection_args(), &task.machine)
                    .map_err(Failed::new)?;
            let scheme =
                if task.flag("insecure") && !endpoint.contains("://") { "http://" } else { "" };
            let standalone = settings.kubeconfig.is_none() && settings.context.is_none();
            Settings { host: Some(format!("{scheme}{endpoint}")), standalone, ..settings }
        }
    };
    if given("url_username").or(given("url_password")).is_some() {
        settings.username = given("url_username").or(Some("admin".into()));
        settings.password = Some(task.text("url_password").into());
    }
    settings.ca_cert =
        given("certificate_authority_data").map(|data| Pem::Text(data.into())).or(settings.ca_cert);
    settings.user_agent = given("http_agent");
    Ok(settings)
}

/// Corrects the object's `apiVersion` if need be, and gives its URL. The reconciler reports a kind that is unknown.
async fn locate(engine: &Engine, object: &mut Value) -> String {
    // A custom group that is not installed must not turn its `Service` into the core one.
    let is_custom = object.group().contains('.') && !object.group().ends_with(".k8s.io");
    let resource = match engine.resolve(object.api_version(), object.kind()).await {
        Err(Error::UnknownKind { served_as: Some(other), .. }) => {
            engine.resolve(&other, object.kind()).await
        }
        Err(Error::UnknownKind { .. }) if !is_custom => engine.resolve("", object.kind()).await,
        found => found,
    };
    let path = resource.map(|resource| {
        resource.stamp(object);
        resource.object_path(object.namespace(), object.name()).join("/")
    });
    format!("{}/{}", engine.client().server().trim_end_matches('/'), path.unwrap_or_default())
}

fn sentence(outcome: &Outcome) -> Option<String> {
    match outcome.action {
        Action::Deleted => {
            Some(format!("Successfully deleted resource name '{}'", outcome.id.name))
        }
        Action::Absent => Some(format!("Resource name '{}' already absent", outcome.id.name)),
        _ => None,
    }
}
