//! Values and errors, between the driver's types and the store's.

use std::error::Error as _;

use bytes::BytesMut;
use tokio_postgres::{
    error::SqlState,
    types::{FromSql, IsNull, ToSql, Type, to_sql_checked},
};

use crate::{
    Error, Result,
    sql::{Param, Row, Visitor},
};

type Converted<T> = Result<T, Box<dyn std::error::Error + Sync + Send>>;

pub fn borrowed<'a>(params: &'a [Param]) -> Vec<&'a (dyn ToSql + Sync)> {
    params.iter().map(|param| param as _).collect()
}

pub fn visit(rows: &[tokio_postgres::Row], visit: Visitor) -> Result<()> {
    for row in rows {
        let column = |index| row.try_get::<_, Param>(index).map_err(|error| Error::Failed(cause_of(&error)));
        if visit(&mut Row::new(&column))?.is_break() {
            break;
        }
    }
    Ok(())
}

impl ToSql for Param<'_> {
    fn to_sql(&self, wanted: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(number) if *wanted == Type::INT4 => i32::try_from(*number)?.to_sql(wanted, out),
            Self::Integer(number) => number.to_sql_checked(wanted, out),
            // No text can hold it here.
            Self::Text(text) if text.contains('\0') => {
                text.replace('\0', "\u{fffd}").to_sql_checked(wanted, out)
            }
            Self::Text(text) => text.to_sql_checked(wanted, out),
            Self::Bytes(bytes) => bytes.to_sql_checked(wanted, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl<'a> FromSql<'a> for Param<'a> {
    fn from_sql(found: &Type, raw: &'a [u8]) -> Converted<Self> {
        Ok(match *found {
            Type::BOOL => bool::from_sql(found, raw)?.into(),
            Type::INT4 => Self::Integer(i32::from_sql(found, raw)?.into()),
            Type::INT8 => Self::Integer(i64::from_sql(found, raw)?),
            Type::TEXT => <&str>::from_sql(found, raw)?.into(),
            Type::BYTEA => Self::Bytes(raw),
            // A sum of large numbers is one: cast it to BIGINT.
            _ => return Err(format!("the store reads no {found}").into()),
        })
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self::Null)
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

pub fn failure(error: &tokio_postgres::Error) -> Error {
    let is_broken = error.is_closed() || error.source().is_some_and(|cause| cause.is::<std::io::Error>());
    match error.code() {
        Some(&SqlState::LOCK_NOT_AVAILABLE | &SqlState::T_R_DEADLOCK_DETECTED) => Error::Busy,
        Some(&SqlState::DISK_FULL) => Error::Full,
        // The last is what a primary says once it has become a standby.
        Some(state)
            if ["08", "53", "57", "25P03", "25006"].iter().any(|class| state.code().starts_with(class)) =>
        {
            unavailable(error)
        }
        None if is_broken => unavailable(error),
        _ => Error::Failed(format!("the store failed, and nothing was changed: {}", cause_of(error))),
    }
}

pub fn unavailable(error: &tokio_postgres::Error) -> Error {
    // A wrong user, password or database.
    let is_refusal =
        error.code().is_some_and(|state| ["28", "3D"].iter().any(|class| state.code().starts_with(class)));
    let what = if is_refusal { "refused the connection" } else { "is not available" };
    Error::Unavailable(format!("the database {what}: {}", cause_of(error)))
}

/// Without the server's details, which quote rows.
fn cause_of(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(said), _) => said.message().into(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}
