//! The result of a trace, as `-o json` and the module give it.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Trace {
    /// Whether no link is broken.
    pub whole: bool,
    pub problems: Vec<Problem>,
    /// Likely mistakes that still let traffic through.
    pub concerns: Vec<Problem>,
    /// One tree for each Route or Service that was asked about.
    pub paths: Vec<Link>,
}

/// One object on the path.
#[derive(Clone, Debug, Serialize)]
pub struct Link {
    pub kind: &'static str,
    pub name: String,
    /// Set at the root of a tree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    pub state: State,
    pub detail: String,
    #[serde(skip)]
    pub(super) findings: Vec<(State, Problem)>,
    pub children: Vec<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Ok,
    /// Traffic gets through, but something is likely a mistake.
    Warning,
    Broken,
}

#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    pub code: Code,
    /// As `Service/web`.
    pub object: String,
    pub message: String,
    pub fix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    RouteMissing,
    RouteNotAdmitted,
    NoWeight,
    CertificateInvalid,
    CertificateExpired,
    CertificateWrongHost,
    ServiceMissing,
    ServicePortMissing,
    ExternalName,
    SelectorMatchesNothing,
    NamedPortMissing,
    PortNotDeclared,
    PodsNotReady,
    NoEndpoints,
    NotChecked,
}

impl Trace {
    pub fn new(paths: Vec<Link>) -> Self {
        let found = |state| {
            let mut problems = Vec::new();
            paths.iter().for_each(|path| path.collect(state, &mut problems));
            problems
        };
        let (problems, concerns) = (found(State::Broken), found(State::Warning));
        Self { whole: problems.is_empty(), problems, concerns, paths }
    }
}

impl Link {
    pub(super) fn new(kind: &'static str, name: &str, detail: impl Into<String>) -> Self {
        Self {
            kind,
            name: name.into(),
            namespace: None,
            state: State::Ok,
            detail: detail.into(),
            findings: Vec::new(),
            children: Vec::new(),
        }
    }

    /// A Route that was asked for, by name or by host, and does not exist.
    pub fn missing_route(name: &str, message: String) -> Self {
        let mut link = Self::new("Route", name, "not found");
        let fix = "check the name and the namespace, or create it with `kubewright route`";
        link.report(State::Broken, Code::RouteMissing, message, fix);
        link
    }

    pub(super) fn report(
        &mut self,
        state: State,
        code: Code,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) {
        let object = format!("{}/{}", self.kind, self.name);
        self.state = self.state.max(state);
        self.findings
            .push((state, Problem { code, object, message: message.into(), fix: fix.into() }));
    }

    /// For a branch that gets no traffic, and so cannot break the path.
    pub(super) fn soften(&mut self) {
        let states = self.findings.iter_mut().map(|(state, _)| state).chain([&mut self.state]);
        states.for_each(|state| *state = State::Warning.min(*state));
        self.children.iter_mut().for_each(Self::soften);
    }

    fn collect(&self, state: State, problems: &mut Vec<Problem>) {
        let own = self.findings.iter().filter(|finding| finding.0 == state);
        problems.extend(own.map(|finding| finding.1.clone()));
        self.children.iter().for_each(|child| child.collect(state, problems));
    }
}

impl State {
    pub(super) fn broken_if(broken: bool) -> Self {
        if broken { Self::Broken } else { Self::Warning }
    }
}
