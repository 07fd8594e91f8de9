//! A kubeconfig's cluster and user entries.

use std::collections::BTreeMap;

use super::Cluster;
use super::section::Section;
use crate::auth::{Exec, Impersonation, Login, Oidc, User};
use crate::net::Endpoint;
use crate::{Error, Result};

pub fn server(cluster: &Section) -> Result<Endpoint> {
    Endpoint::web(&cluster.name_of("server"), cluster.required("server")?)
}

pub fn cluster(entry: &Section, server: Endpoint) -> Result<Cluster> {
    let extensions = entry.children("extensions")?;
    let for_exec =
        extensions.iter().find(|it| it.value["name"] == "client.authentication.k8s.io/exec");
    Ok(Cluster {
        server,
        authority: entry.pem("certificate-authority")?,
        insecure: entry.flag("insecure-skip-tls-verify")?,
        server_name: entry.string("tls-server-name")?,
        proxy_url: entry.string("proxy-url")?,
        no_compression: entry.flag("disable-compression")?,
        exec_config: for_exec.map(|it| it.value["extension"].clone()).unwrap_or_default(),
    })
}

pub fn user(entry: &Section, name: &str) -> Result<User> {
    let certificate = match (entry.pem("client-certificate")?, entry.pem("client-key")?) {
        (Some(certificate), Some(key)) => Some((certificate, key)),
        (Some(both), None) => Some((both.clone(), both)),
        (None, _) => None,
    };
    Ok(User {
        login: login(entry, name)?,
        certificate,
        impersonation: impersonation(entry)?,
        origin: entry.place.clone(),
    })
}

fn login(user: &Section, name: &str) -> Result<Login> {
    if let Some(provider) = user.child("auth-provider")? {
        return Ok(Login::Oidc(Box::new(oidc(&provider, name)?)));
    }
    let token = user.text("token")?;
    let file = user.text("tokenFile")?.map(|path| user.locate(path));
    // Beside a token, the file holds the newer one.
    if let Some(file) = file.filter(|file| token.is_none() || user.machine.exists(file)) {
        return Ok(Login::TokenFile(file));
    }
    if let Some(token) = token {
        return Ok(Login::Token(token.into()));
    }
    if let Some(plugin) = user.child("exec")? {
        return Ok(Login::Exec(exec(&plugin)?));
    }
    let password = user.text("password")?.unwrap_or_default().into();
    Ok(user.string("username")?.map_or(Login::None, |username| Login::Basic { username, password }))
}

fn exec(plugin: &Section) -> Result<Exec> {
    let command = plugin.required("command")?;
    let variable = |it: &Section| {
        Ok((it.required("name")?.to_owned(), it.string("value")?.unwrap_or_default()))
    };
    Ok(Exec {
        // A bare name is looked up in PATH.
        command: if command.contains('/') { plugin.locate(command) } else { command.into() },
        args: plugin.strings("args")?,
        env: plugin.children("env")?.iter().map(variable).collect::<Result<_>>()?,
        api_version: plugin.required("apiVersion")?.to_owned(),
        install_hint: plugin.string("installHint")?,
        wants_cluster: plugin.flag("provideClusterInfo")?,
        interactive_mode: plugin.string("interactiveMode")?,
    })
}

fn oidc(provider: &Section, user: &str) -> Result<Oidc> {
    let name = provider.required("name")?;
    if name != "oidc" {
        let cause = format!("{} is {name:?}, and only \"oidc\" is supported", provider.place);
        return Err(Error::invalid(cause).with_hint(
            "As for kubectl, use an exec plugin, such as gke-gcloud-auth-plugin or kubelogin.",
        ));
    }
    let config = provider.child("config")?;
    let config =
        config.ok_or_else(|| Error::invalid(format!("{} has no config", provider.place)))?;
    Ok(Oidc {
        issuer: config.string("idp-issuer-url")?,
        authority: config.pem("idp-certificate-authority")?,
        client_id: config.string("client-id")?.unwrap_or_default(),
        client_secret: config.text("client-secret")?.map(Into::into),
        id_token: config.text("id-token")?.map(Into::into),
        refresh_token: config.text("refresh-token")?.map(Into::into),
        user: user.to_owned(),
        file: provider.file.filter(|file| !provider.machine.is_shadowed(file)).map(Into::into),
    })
}

fn impersonation(user: &Section) -> Result<Impersonation> {
    let mut extra = BTreeMap::new();
    if let Some(fields) = user.child("as-user-extra")? {
        for key in fields.value.as_object().into_iter().flat_map(|fields| fields.keys()) {
            extra.insert(key.clone(), fields.strings(key)?);
        }
    }
    Ok(Impersonation {
        user: user.string("as")?,
        uid: user.string("as-uid")?,
        groups: user.strings("as-groups")?,
        extra,
    })
}
