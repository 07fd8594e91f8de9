//! The options with which every module reaches a cluster.

use kubewright_client::{Kubeconfig, Machine, Pem, Precedence, ProxyHeaders, Settings};
use serde_json::{Map, Value};

use crate::spec::{Opt, Type};

pub fn options() -> Vec<Opt> {
    [server(), login(), proxy()].concat()
}

fn server() -> Vec<Opt> {
    vec![
        Opt::raw(
            "kubeconfig",
            "The path of a kubeconfig, several paths joined by `:`, or a whole kubeconfig as a \
             dictionary. Without it, a task in a Pod uses the Pod's service account, and any other \
             reads `KUBECONFIG`, else `~/.kube/config`.",
        )
        .controller_file()
        .env(&["K8S_AUTH_KUBECONFIG"]),
        Opt::str("context", "The kubeconfig's context to use instead of its `current-context`.")
            .env(&["K8S_AUTH_CONTEXT"]),
        Opt::str(
            "host",
            "The URL of the API server. When the task also gives a whole login, no kubeconfig is \
             read.",
        )
        .env(&["K8S_AUTH_HOST"]),
        Opt::path(
            "ca_cert",
            "A PEM file with the authorities that may sign the server's certificate.",
        )
        .aliases(&["ssl_ca_cert"])
        .controller_file()
        .env(&["K8S_AUTH_CA_CERT", "K8S_AUTH_SSL_CA_CERT"]),
        Opt::bool(
            "validate_certs",
            "Whether to verify the server's certificate. Without it, the certificate is verified \
             unless the kubeconfig says `insecure-skip-tls-verify`.",
        )
        .aliases(&["verify_ssl"])
        .env(&["K8S_AUTH_VALIDATE_CERTS", "K8S_AUTH_VERIFY_SSL"]),
    ]
}

fn login() -> Vec<Opt> {
    vec![
        Opt::str("api_key", "A bearer token. It replaces the kubeconfig's user.")
            .secret()
            .env(&["K8S_AUTH_API_KEY"]),
        Opt::path("client_cert", "A PEM file with a client certificate. It replaces the kubeconfig's user.")
            .aliases(&["cert_file"])
            .controller_file()
            .env(&["K8S_AUTH_CLIENT_CERT", "K8S_AUTH_CERT_FILE"]),
        Opt::path("client_key", "A PEM file with the key of `client_cert`, unless that file holds it too.")
            .aliases(&["key_file"])
            .controller_file()
            .env(&["K8S_AUTH_CLIENT_KEY", "K8S_AUTH_KEY_FILE"]),
        Opt::str(
            "username",
            "The user for basic authentication, which is sent only when nothing else logs in.",
        )
        .env(&["K8S_AUTH_USERNAME"]),
        Opt::str("password", "The password of `username`.").secret().env(&["K8S_AUTH_PASSWORD"]),
        Opt::bool(
            "persist_config",
            "Whether to save refreshed OIDC tokens in the kubeconfig. Without it, they are not saved.",
        )
        .env(&["K8S_AUTH_PERSIST_CONFIG"]),
        Opt::str("impersonate_user", "A user to act as, after logging in.")
            .env(&["K8S_AUTH_IMPERSONATE_USER"]),
        Opt::list(
            "impersonate_groups",
            Type::Str,
            "The groups of `impersonate_user`. The variable separates them with commas.",
        )
        .env(&["K8S_AUTH_IMPERSONATE_GROUPS"]),
    ]
}

fn proxy() -> Vec<Opt> {
    vec![
        Opt::str(
            "proxy",
            "The URL of an HTTP, HTTPS or SOCKS5 proxy. Without it, the kubeconfig's `proxy-url` \
             applies, else `HTTPS_PROXY`.",
        )
        .env(&["K8S_AUTH_PROXY"]),
        Opt::str(
            "no_proxy",
            "Hosts, domains, addresses and CIDR ranges to reach without a proxy, separated by \
             commas. It replaces `NO_PROXY`.",
        )
        .env(&["K8S_AUTH_NO_PROXY"]),
        Opt::dict("proxy_headers", "Headers for the proxy.").options(vec![
            Opt::str("proxy_basic_auth", "`user:password`, sent as `Proxy-Authorization`.")
                .secret()
                .env(&["K8S_AUTH_PROXY_HEADERS_PROXY_BASIC_AUTH"]),
            Opt::str("basic_auth", "`user:password`, sent as `Authorization`.")
                .secret()
                .env(&["K8S_AUTH_PROXY_HEADERS_BASIC_AUTH"]),
            Opt::str("user_agent", "Sent as `User-Agent`.")
                .env(&["K8S_AUTH_PROXY_HEADERS_USER_AGENT"]),
        ]),
    ]
}

/// Reads the connection options, each of which falls back to its variables when omitted or empty.
pub fn settings(args: &Map<String, Value>, machine: &Machine) -> Result<Settings, String> {
    read(args, &options(), machine)
}

/// For a task whose own options say where it goes: variables meant for another cluster must not redirect it.
pub fn settings_without_variables(
    args: &Map<String, Value>,
    machine: &Machine,
) -> Result<Settings, String> {
    read(args, &options().into_iter().map(|option| option.env(&[])).collect::<Vec<_>>(), machine)
}

fn read(args: &Map<String, Value>, options: &[Opt], machine: &Machine) -> Result<Settings, String> {
    let given = Given(with_fallbacks(Some(args), options, machine));
    let headers = Given(given.0["proxy_headers"].clone());
    let pem = |name| given.text(name).map(|text| pem(text, machine));
    Ok(Settings {
        kubeconfig: match &given.0["kubeconfig"] {
            Value::Null => None,
            Value::String(paths) => Some(Kubeconfig::Paths(paths.clone())),
            document @ Value::Object(_) => Some(Kubeconfig::Inline(document.clone())),
            _ => return Err("kubeconfig must be a path or a dictionary".into()),
        },
        context: given.text("context"),
        host: given.text("host"),
        api_key: given.text("api_key").map(Into::into),
        username: given.text("username"),
        password: given.text("password").map(Into::into),
        validate_certs: given.0["validate_certs"].as_bool(),
        ca_cert: pem("ca_cert"),
        client_cert: pem("client_cert"),
        client_key: pem("client_key"),
        proxy: given.text("proxy"),
        no_proxy: given.text("no_proxy"),
        proxy_headers: ProxyHeaders {
            proxy_basic_auth: headers.text("proxy_basic_auth").map(Into::into),
            basic_auth: headers.text("basic_auth").map(Into::into),
            user_agent: headers.text("user_agent"),
        },
        persist_config: given.0["persist_config"] == true,
        impersonate_user: given.text("impersonate_user"),
        impersonate_groups: given.texts("impersonate_groups"),
        precedence: Precedence::Modules,
        ..Settings::default()
    })
}

struct Given(Value);

impl Given {
    fn text(&self, name: &str) -> Option<String> {
        self.0[name].as_str().map(str::to_owned)
    }

    fn texts(&self, name: &str) -> Vec<String> {
        let items = self.0[name].as_array().into_iter().flatten().filter_map(Value::as_str);
        items.map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned).collect()
    }
}

fn with_fallbacks(args: Option<&Map<String, Value>>, options: &[Opt], machine: &Machine) -> Value {
    let value = |option: &Opt| {
        let given = args.and_then(|args| args.get(option.name));
        if !option.options.is_empty() {
            return with_fallbacks(given.and_then(Value::as_object), &option.options, machine);
        }
        let variable = || option.env.iter().find_map(|name| machine.var(name));
        match given.filter(|value| !value.is_null() && *value != "") {
            Some(value) => value.clone(),
            None => variable().map_or(Value::Null, |text| from_variable(text, option.kind)),
        }
    };
    options.iter().map(|option| (option.name, value(option))).collect()
}

fn from_variable(text: &str, kind: Type) -> Value {
    match kind {
        Type::Bool => (!["0", "false", "no"].contains(&&*text.trim().to_ascii_lowercase())).into(),
        Type::List => text.split(',').collect(),
        _ => text.into(),
    }
}

/// PEM text in place of a path works, and so never shows up in a "no such file" message.
fn pem(value: String, machine: &Machine) -> Pem {
    const BEGIN_IN_BASE64: &str = "LS0tLS1CRUdJT";
    match value.contains("-----BEGIN ") || value.starts_with(BEGIN_IN_BASE64) {
        true => Pem::Text(value.into()),
        false => Pem::File(machine.expand(&value)),
    }
}
