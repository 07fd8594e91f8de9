use kubewright_model::trace::Start;
use serde_json::{Value, json};

use crate::connection;
use crate::report::Failed;
use crate::spec::{Opt, Spec};
use crate::task::Task;

const STARTS: &[&[&str]] = &[&["route", "service", "hostname"]];

pub fn spec() -> Spec {
    let own = vec![
        Opt::str("route", "The name of the Route to start from."),
        Opt::str("service", "The name of the Service to start from."),
        Opt::str("hostname", "A public host name or URL. Each Route that serves it is traced."),
        Opt::str(
            "namespace",
            "Where to look. Without it, a name is looked for in the context's namespace, and a host in all.",
        ),
    ];
    Spec {
        name: "trace",
        summary: "Find the broken link between a Route and its Pods",
        description: &[
            "Follows a Route or a Service to its EndpointSlices and Pods, as `kubewright trace` does. It only reads objects, and sends no traffic.",
            "A broken path does not fail the task. Test `whole` with `failed_when`, `until` or `assert`.",
        ],
        options: [own, connection::options()].concat(),
        mutually_exclusive: STARTS,
        required_one_of: STARTS,
        returns: &[
            ("whole", "bool", "Whether no link is broken."),
            (
                "problems",
                "list",
                "The broken links, each with `code`, `object`, `message` and `fix`.",
            ),
            (
                "concerns",
                "list",
                "In the same form, likely mistakes that still let traffic through.",
            ),
            (
                "paths",
                "list",
                "A tree for each Route or Service. A node has `kind`, `name`, `state`, `detail` and `children`.",
            ),
        ],
        examples: include_str!("../../examples/trace.yml"),
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let start = match [task.text("route"), task.text("service"), task.text("hostname")] {
        ["", "", ""] => return Err(Failed::new("route, service or hostname must not be empty")),
        ["", "", address] => Start::host(address),
        ["", service, _] => Start::Service(service.into()),
        [route, ..] => Start::Route(route.into()),
    };
    let namespace = Some(task.text("namespace")).filter(|namespace| !namespace.is_empty());
    Ok(json!(task.connect().await?.trace(&start, namespace).await?))
}
