//! `kubewright get`.

use futures_util::future::join_all;
use kubewright_engine::{Error, Filter, Result, Table};
use kubewright_model::{Identity, Object};
use serde_json::Value;

use super::Status;
use crate::args::{Target, Targets};
use crate::session::Session;
use crate::ui::objects::{self, Format};
use crate::ui::{Line, PLAIN, table};

/// Show objects, as the server's tables or as data
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    kubewright get pods,svc -l app=web\n  \
    kubewright get deploy/web -o yaml\n  \
    kubewright get routes -A")]
pub struct Args {
    #[command(flatten)]
    targets: Targets,
    /// Look in every namespace
    #[arg(short = 'A', long, conflicts_with = "filename")]
    all_namespaces: bool,
    /// Only the objects whose fields match, as in status.phase=Running
    #[arg(long, value_name = "SELECTOR", conflicts_with = "filename")]
    field_selector: Option<String>,
    /// Print data, or a table with more columns
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Output>,
    /// Leave out a table's first line
    #[arg(long)]
    no_headers: bool,
    /// Print the values of Secrets and the keys of Routes, instead of masking them
    #[arg(long)]
    show_secrets: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Output {
    Json,
    Yaml,
    Name,
    Wide,
}

impl Args {
    pub async fn run(self, session: &Session<'_>) -> Result<Status> {
        let namespace = if self.all_namespaces { "" } else { session.namespace() };
        let targets = self.targets.resolve(session, namespace).await?;
        if self.field_selector.is_some() && targets.iter().any(|target| target.name.is_some()) {
            return Err(Error::invalid("give names or a selector, not both"));
        }
        let filter = Filter {
            fields: self.field_selector.clone().unwrap_or_default(),
            ..self.targets.filter()
        };
        let errors = match self.output {
            None | Some(Output::Wide) => self.print_tables(session, &targets, &filter).await,
            Some(Output::Json) => self.print_data(session, &targets, filter, Format::Json).await,
            Some(Output::Yaml) => self.print_data(session, &targets, filter, Format::Yaml).await,
            Some(Output::Name) => self.print_data(session, &targets, filter, Format::Name).await,
        };
        let errors: Vec<_> = errors.into_iter().map(|error| ("", error)).collect();
        session.show_errors(&errors).await;
        Ok(if errors.is_empty() { Status::Done } else { Status::Failed })
    }

    async fn print_data(
        &self,
        session: &Session<'_>,
        targets: &[Target],
        filter: Filter,
        format: Format,
    ) -> Vec<Error> {
        let filter = Filter { metadata_only: format == Format::Name, ..filter };
        let read = async |Target { resource, namespace, name }: &Target| -> Result<Vec<Value>> {
            let Some(name) = name else {
                return session.engine.list(resource, namespace, &filter).await;
            };
            let missing =
                || Error::Missing { object: resource.reference(namespace, name).identity().into() };
            Ok(vec![session.engine.get(resource, namespace, name).await?.ok_or_else(missing)?])
        };
        let (mut found, mut errors) = (Vec::new(), Vec::new());
        for result in join_all(targets.iter().map(read)).await {
            match result {
                Ok(objects) => found.extend(objects),
                Err(error) => errors.push(error),
            }
        }
        // An empty list after an error would pass for an answer.
        if errors.is_empty() || !found.is_empty() {
            let alone = matches!(targets, [Target { name: Some(_), .. }]);
            objects::print(session.terminal, format, found, alone, self.show_secrets);
        }
        errors
    }

    async fn print_tables(
        &self,
        session: &Session<'_>,
        targets: &[Target],
        filter: &Filter,
    ) -> Vec<Error> {
        let read = async |Target { resource, namespace, name }: &Target| match name {
            Some(name) => session.engine.table_of(resource, namespace, name).await,
            None => session.engine.table(resource, namespace, filter).await,
        };
        let (mut tables, mut errors) = (Vec::<(&Target, Table)>::new(), Vec::new());
        for (target, result) in targets.iter().zip(join_all(targets.iter().map(read)).await) {
            match (result, tables.iter_mut().find(|(other, _)| other.resource == target.resource)) {
                (Err(error), _) => errors.push(error),
                (Ok(table), _) if table.rows.is_empty() => {}
                (Ok(table), Some((_, of_kind))) => of_kind.rows.extend(table.rows),
                (Ok(table), None) => tables.push((target, table)),
            }
        }
        if tables.is_empty() && errors.is_empty() {
            let place = targets.iter().find(|target| !target.namespace.is_empty());
            let place = place.map(|target| format!(" in {}", target.namespace)).unwrap_or_default();
            session.terminal.aside([Line::new(PLAIN, format!("Nothing found{place}."))]);
        }
        let with_kinds = targets.iter().any(|target| target.resource != targets[0].resource);
        for (index, (target, table)) in tables.into_iter().enumerate() {
            let gap = (index > 0 && !self.no_headers).then(Line::default);
            session.terminal.print(gap.into_iter().chain(self.lay_out(target, table, with_kinds)));
        }
        errors
    }

    fn lay_out(
        &self,
        Target { resource, .. }: &Target,
        Table { columns, rows }: Table,
        with_kinds: bool,
    ) -> Vec<Line> {
        let is_spread = rows.iter().any(|row| row.namespace != rows[0].namespace);
        let with_namespace = resource.namespaced && (self.all_namespaces || is_spread);
        let shown = |namespace: String, cells: Vec<String>| {
            let cells = cells.into_iter().zip(&columns);
            let cells =
                cells.filter(|(_, column)| !column.is_extra || self.output == Some(Output::Wide));
            with_namespace
                .then_some(namespace)
                .into_iter()
                .chain(cells.map(|(cell, _)| cell))
                .collect()
        };
        let titles = columns.iter().map(|column| column.title.to_uppercase()).collect();
        let header = (!self.no_headers).then(|| shown("NAMESPACE".into(), titles));
        let rows = rows.into_iter().map(|mut row| {
            for (name, _) in
                row.cells.iter_mut().zip(&columns).filter(|(_, it)| it.is_name && with_kinds)
            {
                let id: Identity = resource.reference("", name).identity();
                *name = objects::name(&id);
            }
            shown(row.namespace, row.cells)
        });
        table::lines(header, rows.collect())
    }
}
