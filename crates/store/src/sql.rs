//! The seam between queries and database engines.
//!
//! Queries are written once, with `?1` placeholders. An engine supplies what really differs: migrations,
//! search, and how a transaction takes the right to write.

use std::{borrow::Cow, ops::ControlFlow, str::FromStr};

use loopback_core::{time::Timestamp, vocabulary::UnknownWord};

use crate::{Error, Result, feed::Ends};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

/// Whether other processes may write meanwhile. SQLite lets none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    /// For a job that only adds rows which are its own, or that locks the one item that it changes.
    BesideOthers,
    Alone,
}

/// When a commit's words must reach the search index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Indexing {
    Now,
    /// Once enough have gathered, or before the next search.
    InBulk,
}

/// A process counts as alive while it keeps this.
pub type Enlistment = Box<dyn Send + Sync>;

pub trait Engine: Send + Sync {
    fn connect_to_read(&self) -> Result<Box<dyn Connection>>;
    fn connect_to_write(&self) -> Result<Box<dyn Connection>>;
    fn watch_activity(&self) -> Box<dyn Activity>;
    fn enlist(&self, process: &str) -> Result<Enlistment>;
    fn is_alive(&self, process: &str) -> bool;
}

pub trait Activity {
    /// Blocks until another process may have committed.
    fn wait(&mut self);
    /// Nobody listens for now.
    fn rest(&mut self) {}
}

pub type Visitor<'a> = &'a mut dyn FnMut(&mut Row) -> Result<ControlFlow<()>>;

pub trait Connection: Send {
    fn dialect(&self) -> Dialect;

    /// Runs a statement, and gives the number of rows that it changed.
    fn execute(&self, sql: &str, params: &[Param]) -> Result<u64>;
    fn query(&self, sql: &str, params: &[Param], visit: Visitor) -> Result<()>;
    /// For a statement that needs no trip of its own. Its failure may show as the next one's.
    fn execute_with_next(&self, sql: &'static str) -> Result<()> {
        self.execute(sql, &[]).map(drop)
    }

    /// Starts a transaction. If it is alone, no other writer can change what it reads.
    fn begin_write(&self, company: Company) -> Result<()>;
    /// Returns once the transaction is durable, with the feeds' ends after it.
    fn commit_write(&self, indexing: Indexing) -> Result<Ends>;

    /// A query whose one column, `feedback_id`, names each item that holds all the words.
    fn search_query(&self, words: &str, params: &mut Params) -> String;
    /// Whether the index lacks words: those of a crowd's last commits, or of a program that does not know it.
    fn search_is_behind(&self) -> Result<bool>;
    /// In a write.
    fn catch_search_up(&self) -> Result<()>;
}

impl dyn Connection + '_ {
    pub fn all<T>(
        &self,
        sql: &str,
        params: &[Param],
        mut read: impl FnMut(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::new();
        self.each(sql, params, |row| read(row).map(|value| values.push(value)))?;
        Ok(values)
    }

    pub fn each(
        &self,
        sql: &str,
        params: &[Param],
        mut visit: impl FnMut(&mut Row) -> Result<()>,
    ) -> Result<()> {
        self.query(sql, params, &mut |row| visit(row).map(ControlFlow::Continue))
    }

    /// The first value that `read` gives. Later rows are never fetched.
    pub fn find<T>(
        &self,
        sql: &str,
        params: &[Param],
        mut read: impl FnMut(&mut Row) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut found = None;
        self.query(sql, params, &mut |row| {
            found = read(row)?;
            Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(found)
    }

    pub fn first<T>(
        &self,
        sql: &str,
        params: &[Param],
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.find(sql, params, |row| read(row).map(Some))
    }

    /// The one number that the query gives, or zero for no row or NULL.
    pub fn number(&self, sql: &str, params: &[Param]) -> Result<i64> {
        Ok(self.find(sql, params, |row| row.optional_integer())?.unwrap_or(0))
    }
}

/// A value on its way to or from an engine.
#[derive(Debug, Clone)]
pub enum Param<'a> {
    Null,
    Integer(i64),
    Text(Cow<'a, str>),
    Bytes(&'a [u8]),
}

/// Builds a slice of [`Param`] from plain values.
macro_rules! params {
    ($($value:expr),* $(,)?) => { &[$($crate::sql::Param::from($value)),*] };
}
pub(crate) use params;

impl<'a> From<&'a str> for Param<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a String> for Param<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Param<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a Timestamp> for Param<'a> {
    fn from(time: &'a Timestamp) -> Self {
        time.as_str().into()
    }
}

impl From<i64> for Param<'_> {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<u64> for Param<'_> {
    fn from(number: u64) -> Self {
        Self::Integer(i64::try_from(number).unwrap_or(i64::MAX))
    }
}

impl From<bool> for Param<'_> {
    fn from(flag: bool) -> Self {
        Self::Integer(flag.into())
    }
}

impl<T: Into<Self>> From<Option<T>> for Param<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// The parameters of a query that is put together from parts.
#[derive(Default)]
pub struct Params<'a>(pub Vec<Param<'a>>);

impl<'a> Params<'a> {
    /// Adds a value, and gives its placeholder.
    pub fn bind(&mut self, value: impl Into<Param<'a>>) -> String {
        self.0.push(value.into());
        format!("?{}", self.0.len())
    }
}

/// One row of a result, read column by column from the left.
pub struct Row<'a> {
    column: &'a dyn Fn(usize) -> Result<Param<'a>>,
    next: usize,
}

impl<'a> Row<'a> {
    pub fn new(column: &'a dyn Fn(usize) -> Result<Param<'a>>) -> Self {
        Self { column, next: 0 }
    }

    pub fn advance(&mut self) -> Result<Param<'a>> {
        self.next += 1;
        (self.column)(self.next - 1)
    }

    fn mismatch(&self, wanted: &str) -> Error {
        Error::Failed(format!("a stored value cannot be read: column {} is not {wanted}", self.next))
    }

    pub fn borrowed_text(&mut self) -> Result<Cow<'a, str>> {
        match self.advance()? {
            Param::Text(text) => Ok(text),
            _ => Err(self.mismatch("text")),
        }
    }

    pub fn text(&mut self) -> Result<String> {
        self.borrowed_text().map(Cow::into_owned)
    }

    pub fn optional_text(&mut self) -> Result<Option<String>> {
        match self.advance()? {
            Param::Null => Ok(None),
            Param::Text(text) => Ok(Some(text.into_owned())),
            _ => Err(self.mismatch("text")),
        }
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        match self.advance()? {
            Param::Bytes(bytes) => Ok(bytes.into()),
            _ => Err(self.mismatch("bytes")),
        }
    }

    pub fn optional_integer(&mut self) -> Result<Option<i64>> {
        match self.advance()? {
            Param::Null => Ok(None),
            Param::Integer(number) => Ok(Some(number)),
            _ => Err(self.mismatch("a number")),
        }
    }

    pub fn integer(&mut self) -> Result<i64> {
        self.optional_integer()?.ok_or_else(|| self.mismatch("a number"))
    }

    pub fn count(&mut self) -> Result<u64> {
        u64::try_from(self.integer()?).map_err(|_| self.mismatch("a count"))
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.integer()? != 0)
    }

    pub fn time(&mut self) -> Result<Timestamp> {
        self.text().map(Timestamp::from_stored)
    }

    pub fn word<T: FromStr<Err = UnknownWord>>(&mut self) -> Result<T> {
        Ok(self.borrowed_text()?.parse()?)
    }

    pub fn optional_word<T: FromStr<Err = UnknownWord>>(&mut self) -> Result<Option<T>> {
        Ok(self.optional_text()?.map(|word| word.parse()).transpose()?)
    }
}
