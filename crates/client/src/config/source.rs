//! Finds the profile that the settings start from: a kubeconfig's context, or the service account.

use std::path::PathBuf;

use super::kubeconfig::Merged;
use super::{Profile, service_account};
use crate::auth::User;
use crate::net::{Endpoint, Network};
use crate::{Error, Kubeconfig, Machine, Precedence, Result, Settings};

pub struct Found {
    pub profile: Profile,
    /// Whether its credentials are meant for the server that it now points at.
    pub meant_for_server: bool,
}

/// `host` and `user` replace the profile's own. With a `host`, finding nothing is no error.
pub fn find(
    settings: &Settings,
    host: Option<&Endpoint>,
    user: Option<User>,
    network: &Network,
) -> Result<Option<Found>> {
    let machine = &network.machine;
    let named = settings.kubeconfig.is_some() || settings.context.is_some();
    let ambient = ambient_paths(machine);
    let has_files = ambient.iter().any(|path| machine.exists(path));
    if !named
        && (settings.precedence == Precedence::Modules || !has_files)
        && let Some(mut profile) = service_account::profile(machine)?
    {
        let meant_for_server = host.is_none_or(|host| host.same_server(&profile.cluster.server));
        profile.cluster.server = host.cloned().unwrap_or(profile.cluster.server);
        profile.user = user.unwrap_or(profile.user);
        return Ok(Some(Found { profile, meant_for_server }));
    }
    let merged = match &settings.kubeconfig {
        Some(Kubeconfig::Inline(document)) => Merged::inline(document.clone(), machine),
        Some(Kubeconfig::Paths(paths)) => named_files(paths, network)?,
        None if has_files => Merged::read(&existing(&ambient, machine), machine)?,
        None if host.is_some() && !named => return Ok(None),
        None => return Err(nothing_found(&ambient, machine)),
    };
    let current = match &settings.context {
        Some(context) => Some(context.as_str()),
        None => current_context(&merged, settings, network)?,
    };
    let (context, meant_for_server) = match host.filter(|_| !named) {
        Some(host) => match context_for(host, current, &merged, user.is_some())? {
            Some(context) => (Some(context), true),
            None => (current, false),
        },
        None => (current, true),
    };
    match context {
        Some(name) => {
            Ok(Some(Found { profile: merged.profile(name, host, user)?, meant_for_server }))
        }
        None if host.is_some() && !named => Ok(None),
        None => Err(merged.no_context()),
    }
}

fn split(paths: &str, machine: &Machine) -> Vec<PathBuf> {
    paths.split(':').filter(|path| !path.is_empty()).map(|path| machine.expand(path)).collect()
}

fn ambient_paths(machine: &Machine) -> Vec<PathBuf> {
    split(machine.var("KUBECONFIG").unwrap_or("~/.kube/config"), machine)
}

fn existing(paths: &[PathBuf], machine: &Machine) -> Vec<PathBuf> {
    paths.iter().filter(|path| machine.exists(path)).cloned().collect()
}

fn named_files<'a>(paths: &str, network: &'a Network) -> Result<Merged<'a>> {
    let machine = &network.machine;
    if paths.contains('\n') || paths.starts_with('{') {
        return Err(Error::invalid("kubeconfig holds the text of a kubeconfig, not a path")
            .with_hint("In a playbook, pass it through the from_yaml filter."));
    }
    let paths = split(paths, machine);
    let present = existing(&paths, machine);
    if present.is_empty() {
        return Merged::read(&paths, machine);
    }
    for missing in paths.iter().filter(|path| !present.contains(path)) {
        network.journal.warn(format!(
            "kubeconfig {} does not exist{}, and was skipped",
            missing.display(),
            machine.whereabouts()
        ));
    }
    Merged::read(&present, machine)
}

fn nothing_found(paths: &[PathBuf], machine: &Machine) -> Error {
    let paths: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    Error::invalid(format!(
        "no cluster is configured: no kubeconfig exists at {}{}",
        paths.join(" or "),
        machine.whereabouts()
    ))
    .with_hint(
        "Name a kubeconfig, or set KUBECONFIG. A task can also give a host with its credentials.",
    )
}

fn current_context<'a>(
    merged: &'a Merged,
    settings: &Settings,
    network: &Network,
) -> Result<Option<&'a str>> {
    let contexts = merged.current_contexts()?;
    let (Some(&first), Some(&last)) = (contexts.first(), contexts.last()) else { return Ok(None) };
    if settings.precedence == Precedence::Modules && first != last {
        if settings.kubeconfig.is_some() {
            return Ok(Some(last));
        }
        network.journal.warn(format!(
            "the files in KUBECONFIG disagree on current-context. As kubectl does, this task used \
             the first, {first:?}, and not {last:?}. Set the context option to choose."
        ));
    }
    Ok(Some(first))
}

/// The context that names `host`: the current one if it does, else one that leaves no doubt about
/// the user.
fn context_for<'a>(
    host: &Endpoint,
    current: Option<&str>,
    merged: &'a Merged,
    has_user: bool,
) -> Result<Option<&'a str>> {
    let contexts = merged.contexts_for(host)?;
    if let Some((name, _)) = contexts.iter().find(|(name, _)| Some(*name) == current) {
        return Ok(Some(name));
    }
    let Some(&(first, user)) = contexts.first() else { return Ok(None) };
    match contexts.iter().find(|(_, other)| !has_user && *other != user) {
        None => Ok(Some(first)),
        Some((other, _)) => Err(Error::invalid(format!(
            "the contexts {first:?} and {other:?} of {} reach {host} as different users",
            merged.name()
        ))
        .with_hint("Give a context to choose.")),
    }
}
