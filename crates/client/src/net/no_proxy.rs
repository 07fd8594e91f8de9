//! `NO_PROXY` lists, read as Go reads them, so that we take the same road as kubectl.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;

pub fn exempts(list: &str, host: &str, port: u16) -> bool {
    list.to_ascii_lowercase().split(',').any(|entry| matches(entry.trim(), host, port))
}

fn matches(entry: &str, host: &str, port: u16) -> bool {
    let address = host.parse::<IpAddr>().ok();
    if entry == "*" {
        return true;
    }
    if let Ok(range) = entry.parse::<IpNet>() {
        return address.is_some_and(|address| range.contains(&address));
    }
    if let Ok(listed) = entry.parse::<IpAddr>() {
        return address == Some(listed);
    }
    if let Ok(listed) = entry.parse::<SocketAddr>() {
        return address == Some(listed.ip()) && port == listed.port();
    }
    let domain = match entry.rsplit_once(':') {
        Some((domain, listed)) if listed.parse() == Ok(port) => domain,
        Some(_) => return false,
        None => entry,
    };
    if address.is_some() || domain.is_empty() {
        return false;
    }
    match domain.strip_prefix("*.").or(domain.strip_prefix('.')) {
        Some(parent) => is_below(host, parent),
        None => host == domain || is_below(host, domain),
    }
}

fn is_below(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|rest| rest.ends_with('.'))
}

#[cfg(test)]
mod tests {
    use super::exempts;

    #[test]
    fn follows_the_rules_of_go() {
        for (list, host, expected) in [
            ("*", "api.test", true),
            ("", "api.test", false),
            ("other.test, API.test ,", "api.test", true),
            ("corp.test", "api.corp.test", true),
            ("corp.test", "notcorp.test", false),
            (".corp.test", "api.corp.test", true),
            (".corp.test", "corp.test", false),
            ("*.corp.test", "api.corp.test", true),
            ("api.test:6443", "api.test", true),
            ("api.test:443", "api.test", false),
            ("10.0.0.0/8", "10.1.2.3", true),
            ("10.0.0.0/8", "11.1.2.3", false),
            ("10.1.2.3:6443", "10.1.2.3", true),
            ("10.1.2.3:443", "10.1.2.3", false),
            ("2.3", "10.1.2.3", false),
            ("fd00::/8", "fd00::1", true),
            ("fd00:0::1", "fd00::1", true),
            ("[fd00::1]:6443", "fd00::1", true),
        ] {
            assert_eq!(exempts(list, host, 6443), expected, "{list:?} and {host}");
        }
    }
}
