//! Lays the settings over a profile, and decides who authenticates to which server.

use super::source::{self, Found};
use super::{Cluster, Profile};
use crate::auth::{Impersonation, Login, User};
use crate::net::{Endpoint, Network, Proxy, Route, Transport};
use crate::tls::{PemSource, Trust};
use crate::{Error, Result, Settings, backoff};

pub(crate) async fn resolve(settings: &Settings, network: &Network) -> Result<(Profile, Route)> {
    let host = settings.host.as_deref().map(|host| Endpoint::web("host", host)).transpose()?;
    let user = given_user(settings)?;
    let found = match settings.standalone || (host.is_some() && is_complete(settings)) {
        true => None,
        false => source::find(settings, host.as_ref(), user.clone(), network)?,
    };
    let bare = || {
        let host = host.clone().ok_or_else(|| Error::invalid("no host was given"))?;
        Ok::<_, Error>(bare_profile(host, user.clone().unwrap_or_default()))
    };
    let (mut profile, pinned) = match found {
        None => (bare()?, None),
        Some(Found { profile, meant_for_server }) if meant_for_server || user.is_some() => {
            (profile, None)
        }
        Some(Found { profile, .. }) => match vouching_trust(&profile, settings, network).await? {
            Some(trust) => (profile, Some(trust)),
            None => {
                warn_of_withheld(&profile, network);
                (bare()?, None)
            }
        },
    };
    override_cluster(&mut profile.cluster, settings);
    override_user(&mut profile, settings, network);
    let authority = profile.cluster.authority.as_ref().filter(|_| profile.cluster.server.is_tls());
    let trust = match profile.cluster.insecure {
        true => Trust::Anyone,
        false => Trust::load(authority, &network.machine)?,
    };
    // Every later connection must pass the check that released the credentials.
    let trust = pinned.map_or(trust.clone(), |pinned| pinned.and(&trust));
    let route = route(&profile.cluster, trust, settings, network)?;
    Ok((profile, route))
}

/// Whether the settings hold a whole login, so that a `host` needs no file.
fn is_complete(settings: &Settings) -> bool {
    settings.api_key.is_some()
        || (settings.username.is_some() && settings.password.is_some())
        || (settings.client_cert.is_some() && settings.client_key.is_some())
}

/// A token or a certificate replaces the kubeconfig's user whole, so nobody runs as someone else.
fn given_user(settings: &Settings) -> Result<Option<User>> {
    let certificate = settings.client_cert.clone().map(|pem| PemSource::new("client_cert", pem));
    let key = settings.client_key.clone().map(|pem| PemSource::new("client_key", pem));
    let origin = match (&settings.api_key, &certificate) {
        (_, None) if key.is_some() => return Err(Error::invalid("client_key needs client_cert")),
        (None, None) => return Ok(None),
        (Some(_), None) => "api_key",
        (None, Some(_)) => "client_cert",
        (Some(_), Some(_)) => "api_key and client_cert",
    };
    Ok(Some(User {
        login: settings.api_key.clone().map_or(Login::None, Login::Token),
        certificate: certificate.map(|it| (it.clone(), key.unwrap_or(it))),
        impersonation: Impersonation::default(),
        origin: origin.into(),
    }))
}

fn bare_profile(host: Endpoint, user: User) -> Profile {
    let origin = "the given host".into();
    Profile {
        cluster: Cluster::at(host),
        user,
        namespace: None,
        kubeconfig: None,
        context: None,
        origin,
    }
}

fn route(cluster: &Cluster, trust: Trust, settings: &Settings, network: &Network) -> Result<Route> {
    let proxy = Proxy::choose(&cluster.server, settings, cluster.proxy_url.as_deref(), network)?;
    Ok(Route {
        endpoint: cluster.server.clone(),
        proxy,
        trust,
        server_name: cluster.server_name.clone(),
    })
}

/// The profile's own CA, if it signed the server. Then the server is the profile's cluster under
/// another name. The system's roots would prove nothing: they sign anyone's server.
async fn vouching_trust(
    profile: &Profile,
    settings: &Settings,
    network: &Network,
) -> Result<Option<Trust>> {
    let cluster = &profile.cluster;
    if cluster.authority.is_none() || !cluster.server.is_tls() {
        return Ok(None);
    }
    let trust = Trust::load(cluster.authority.as_ref(), &network.machine)?;
    let probe = Transport::new(route(cluster, trust.clone(), settings, network)?, network);
    Ok(backoff::persist(|| probe.is_trusted()).await?.then_some(trust))
}

fn warn_of_withheld(profile: &Profile, network: &Network) {
    if !profile.user.is_anonymous() && profile.cluster.server.login.is_none() {
        network.journal.warn(format!(
            "the credentials of {} were not sent to {}, because nothing shows that they are meant \
             for that server. To send them, name the kubeconfig or the context.",
            profile.origin, profile.cluster.server
        ));
    }
}

fn override_cluster(cluster: &mut Cluster, settings: &Settings) {
    if let Some(pem) = &settings.ca_cert {
        cluster.authority = Some(PemSource::new("ca_cert", pem.clone()));
    }
    if let Some(validate) = settings.validate_certs {
        cluster.insecure = !validate;
    }
}

fn override_user(profile: &mut Profile, settings: &Settings, network: &Network) {
    let user = &mut profile.user;
    let ignore =
        |why: &str| network.journal.warn(format!("username and password were ignored: {why}"));
    match (settings.username.clone(), settings.password.clone()) {
        (None, None) => {}
        _ if !user.is_anonymous() => ignore(&format!("{} authenticates instead", user.origin)),
        (Some(username), Some(password)) => {
            user.login = Login::Basic { username, password };
            user.origin = "username and password".into();
        }
        _ => ignore("only one of them was given"),
    }
    if let Some(login) = profile.cluster.server.login.as_ref().filter(|_| user.is_anonymous()) {
        user.login = Login::basic(login);
        user.origin = "the server's URL".into();
    }
    if let Some(name) = &settings.impersonate_user {
        user.impersonation = Impersonation { user: Some(name.clone()), ..Impersonation::default() };
    }
    if !settings.impersonate_groups.is_empty() {
        user.impersonation.groups.clone_from(&settings.impersonate_groups);
    }
}
