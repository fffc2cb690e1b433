//! Runs `api/NAME.sql` against the database that `schema.sql` describes.

use std::{
    error::Error,
    fs,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use axum::{
    Json,
    body::Bytes,
    extract::{self, State},
    http::StatusCode,
};
use rusqlite::{Connection, Row, types::ValueRef};
use serde_json::{Value, json};

use crate::{Shop, is_plain_name};

const SCHEMA_FILE: &str = "schema.sql";

/// The database, with the text that it was made from.
#[derive(Default)]
pub struct Backend(Mutex<Option<(String, Connection)>>);

pub async fn call(
    State(shop): State<Arc<Shop>>,
    extract::Path(name): extract::Path<String>,
    body: Bytes,
) -> (StatusCode, Json<Value>) {
    let file = format!("api/{name}.sql");
    if !is_plain_name(&name) || !shop.folder.join(&file).is_file() {
        return (StatusCode::NOT_FOUND, Json(json!({ "error": "no such route" })));
    }
    let arguments = match serde_json::from_slice(if body.is_empty() { b"{}" } else { &body }) {
        Ok(arguments) => arguments,
        Err(error) => {
            return (StatusCode::BAD_REQUEST, Json(json!({ "error": format!("malformed JSON: {error}") })));
        }
    };
    match shop.backend.run(&shop.folder, &file, &arguments) {
        Ok(rows) => (StatusCode::OK, Json(json!({ "rows": rows }))),
        Err((file, error)) => {
            (StatusCode::INTERNAL_SERVER_ERROR, Json(json!({ "error": error.to_string(), "file": file })))
        }
    }
}

impl Backend {
    /// On failure, also gives the file at fault.
    fn run<'a>(
        &self,
        folder: &Path,
        file: &'a str,
        arguments: &Value,
    ) -> Result<Vec<Value>, (&'a str, Box<dyn Error>)> {
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let database = refreshed(current.take(), folder).map_err(|error| (SCHEMA_FILE, error))?;
        query(&current.insert(database).1, &folder.join(file), arguments).map_err(|error| (file, error))
    }
}

fn refreshed(
    current: Option<(String, Connection)>,
    folder: &Path,
) -> Result<(String, Connection), Box<dyn Error>> {
    let schema = fs::read_to_string(folder.join(SCHEMA_FILE))?;
    if let Some(current) = current.filter(|(made_from, _)| *made_from == schema) {
        return Ok(current);
    }
    let database = Connection::open_in_memory()?;
    database.execute_batch(&schema)?;
    Ok((schema, database))
}

fn query(database: &Connection, file: &Path, arguments: &Value) -> Result<Vec<Value>, Box<dyn Error>> {
    let mut statement = database.prepare(&fs::read_to_string(file)?)?;
    for index in 1..=statement.parameter_count() {
        let name = statement.parameter_name(index).unwrap_or_default().trim_start_matches(':');
        // SQLite turns text into a number where the column asks for one.
        let text = arguments.get(name).filter(|value| !value.is_null());
        let text = text.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        statement.raw_bind_parameter(index, text)?;
    }
    let columns: Vec<String> = statement.column_names().map(str::to_owned).collect();
    Ok(statement.raw_query().mapped(|row| as_object(row, &columns)).collect::<Result<_, _>>()?)
}

fn as_object(row: &Row, columns: &[String]) -> rusqlite::Result<Value> {
    let fields = columns.iter().enumerate().map(|(index, column)| {
        let value = match row.get_ref(index)? {
            ValueRef::Null => Value::Null,
            ValueRef::Integer(number) => number.into(),
            ValueRef::Real(number) => number.into(),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into(),
        };
        Ok((column.clone(), value))
    });
    fields.collect::<Result<_, _>>().map(Value::Object)
}
