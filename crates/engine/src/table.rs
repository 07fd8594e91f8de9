//! The tables in which the server presents objects to people.

use kubewright_client::{Method, Request};
use kubewright_model::{Object, Resource, scalar_text};
use serde_json::Value;

use crate::read::PAGE_SIZE;
use crate::{Engine, Error, Filter, Result, Step};

const AS_TABLE: &str = "application/json;as=Table;g=meta.k8s.io;v=v1,application/json";

#[derive(Debug, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub struct Column {
    pub title: String,
    /// It holds the object's name.
    pub is_name: bool,
    /// It is for `-o wide`.
    pub is_extra: bool,
}

#[derive(Debug)]
pub struct Row {
    pub namespace: String,
    pub cells: Vec<String>,
}

impl Engine {
    /// The matching objects. An empty namespace means all of them.
    pub async fn table(
        &self,
        resource: &Resource,
        namespace: &str,
        filter: &Filter,
    ) -> Result<Table> {
        let first = filter.request(resource, namespace).query("limit", PAGE_SIZE);
        let (mut table, mut request) = (Table::default(), first.clone());
        loop {
            let page = self.table_page(request, resource.reference(namespace, "")).await?;
            table.add(&page);
            match page.text(&["metadata", "continue"]) {
                "" => return Ok(table),
                token => request = first.clone().query("continue", token),
            }
        }
    }

    /// One object, which takes no right to list.
    pub async fn table_of(
        &self,
        resource: &Resource,
        namespace: &str,
        name: &str,
    ) -> Result<Table> {
        let request = Request::new(Method::GET, resource.object_path(namespace, name));
        let reference = resource.reference(namespace, name);
        let mut table = Table::default();
        match self.table_page(request, reference.clone()).await {
            Err(error) if error.code() == Some(404) => {
                return Err(Error::Missing { object: Box::new(reference.identity()) });
            }
            page => table.add(&page?),
        }
        Ok(table)
    }

    async fn table_page(&self, request: Request, about: Value) -> Result<Value> {
        let reply = self.client.send(&request.accept(AS_TABLE)).await;
        reply
            .and_then(|reply| reply.json())
            .map_err(|error| Error::request(Step::Retrieve, about.identity(), error))
    }
}

impl Table {
    fn add(&mut self, page: &Value) {
        // Some aggregated APIs make no tables, and answer with the objects.
        if page.kind() != "Table" {
            self.columns = vec![Column { title: "Name".into(), is_name: true, is_extra: false }];
            let objects =
                page["items"].as_array().map_or(std::slice::from_ref(page), Vec::as_slice);
            let row = |it: &Value| Row {
                namespace: it.namespace().into(),
                cells: vec![it.name().into()],
            };
            return self.rows.extend(objects.iter().map(row));
        }
        if self.columns.is_empty() {
            self.columns.extend(page.list(&["columnDefinitions"]).iter().map(|column| Column {
                title: column.text(&["name"]).into(),
                is_name: column["format"] == "name",
                is_extra: column.number(&["priority"]) > 0,
            }));
        }
        let text = |cell: &Value| match cell {
            Value::Null => String::new(),
            cell => scalar_text(cell).unwrap_or_else(|| cell.to_string()),
        };
        self.rows.extend(page.list(&["rows"]).iter().map(|row| Row {
            namespace: row["object"].namespace().into(),
            cells: row.list(&["cells"]).iter().map(text).collect(),
        }));
    }
}
