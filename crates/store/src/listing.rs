//! Lists and counts, in a time that does not grow with the store.
//!
//! Counts come from the tallies. A list merges one index range for each status that the tallies show.

#[cfg(test)]
pub(crate) mod tests;

use std::collections::{BTreeMap, BTreeSet};

use loopback_core::{
    item::{Item, Pin, Row},
    listing::{Filter, Page, ProjectStats, Stats, Window},
    screenshot,
    vocabulary::Status,
};

use crate::{
    Context, Result, Store, access, attachments, rows,
    sql::{Company, Connection, Dialect, Params},
};

const ORDER: &str = "ORDER BY severity, created_at DESC, id DESC";

/// A page of whole items ends early past this much, and `next_offset` goes on from there.
const MAX_PAGE_BYTES: i64 = 32 * 1024 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Captured context is left empty.
    Brief,
    Whole,
}

impl Store {
    pub async fn list(&self, filter: Filter, window: Window, detail: Detail) -> Result<Page<Item>> {
        self.page(filter, window, move |connection, _, ids| match detail {
            Detail::Brief => ids.iter().map(|id| rows::brief_item(connection, id)).collect(),
            Detail::Whole => whole_items(connection, ids),
        })
        .await
    }

    pub async fn pins(&self, filter: Filter, window: Window) -> Result<Page<Pin>> {
        self.page(filter, window, |connection, _, ids| {
            ids.iter().filter_map(|id| rows::pin(connection, id).transpose()).collect()
        })
        .await
    }

    pub async fn rows(&self, filter: Filter, window: Window) -> Result<Page<Row>> {
        self.page(filter, window, |connection, context, ids| {
            let row = |id: &String| {
                let mut item = rows::brief_item(connection, id)?;
                item.report.body.clear();
                let files = attachments::of_item(connection, context, id)?;
                Ok(Row { item, thumbnail_url: screenshot::among(&files).map(|file| file.url.clone()) })
            };
            ids.iter().map(row).collect()
        })
        .await
    }

    pub async fn stats(&self, project: Option<String>) -> Result<Stats> {
        let filter = Filter { project, within: self.grant().projects.clone(), ..Filter::default() };
        self.narrowing().read(move |connection, _| count_by_project(connection, &filter)).await
    }

    async fn page<T: Send + 'static>(
        &self,
        filter: Filter,
        window: Window,
        load: impl FnOnce(&dyn Connection, &Context, &[String]) -> Result<Vec<T>> + Send + 'static,
    ) -> Result<Page<T>> {
        let (store, filter) = (self.narrowing(), Filter { within: self.grant().projects.clone(), ..filter });
        if words(&filter).is_some() && store.read(|connection, _| connection.search_is_behind()).await? {
            // It needs no right to write. If it cannot be done now, a slightly stale answer is better than none.
            let _ = self.writer.write(Company::Alone, |connection| connection.catch_search_up()).await;
        }
        store
            .read(move |connection, context| {
                let (ids, total) = match words(&filter) {
                    Some(words) => search(connection, words, &filter, window)?,
                    None => browse(connection, &filter, window)?,
                };
                Ok(Page::new(load(connection, context, &ids)?, window.offset, total))
            })
            .await
    }
}

fn words(filter: &Filter) -> Option<&str> {
    filter.q.as_deref().filter(|words| !words.trim().is_empty())
}

fn whole_items(connection: &dyn Connection, ids: &[String]) -> Result<Vec<Item>> {
    let size = "SELECT octet_length(console_json) + octet_length(network_json) + octet_length(extra_json)
        FROM feedback WHERE id = ?1";
    let (mut items, mut bytes) = (Vec::new(), 0);
    for id in ids {
        items.push(rows::item(connection, id)?);
        bytes += connection.number(size, &[id.into()])?;
        if bytes > MAX_PAGE_BYTES {
            break;
        }
    }
    Ok(items)
}

fn browse(connection: &dyn Connection, filter: &Filter, window: Window) -> Result<(Vec<String>, u64)> {
    let mut params = Params::default();
    let (scope, kinds) = (scope(filter, &mut params), kind_conditions(filter, &mut params));
    let states = state_conditions(filter, &mut params);
    let sql = format!(
        "SELECT status, trusted, SUM(items) FROM tallies WHERE {scope}{kinds}{states} GROUP BY status, trusted"
    );
    let groups =
        connection.all(&sql, &params.0, |row| Ok((row.word::<Status>()?, row.integer()?, row.count()?)))?;
    let total: u64 = groups.iter().map(|(_, _, count)| count).sum();
    if window.offset >= total {
        return Ok((Vec::new(), total));
    }

    let mut params = Params::default();
    let conditions = route_condition(filter, &mut params) + &kind_conditions(filter, &mut params);
    // A limited caller's projects are a range each, or a small one would be sought among all the others' items.
    let projects: Vec<String> = match filter.within.as_ref().filter(|_| filter.project.is_none()) {
        Some(within) => {
            within.iter().map(|own| equal_to([("project", Some(own.as_str()))], &mut params)).collect()
        }
        None => vec![String::new()],
    };
    let mut ranges: Vec<String> = (groups.iter())
        .flat_map(|group| projects.iter().map(move |project| (group, project)))
        .map(|((status, trusted, _), project)| {
            format!("SELECT id, severity, created_at FROM feedback WHERE status = '{status}' AND trusted = {trusted}{project}{conditions}")
        })
        .collect();
    if connection.dialect() == Dialect::Postgres {
        // It merges ranges only if each is told its order and its end.
        let end = params.bind(window.offset.saturating_add(window.limit));
        ranges
            .iter_mut()
            .for_each(|range| *range = format!("SELECT * FROM ({range} {ORDER} LIMIT {end}) AS part"));
    }
    let (limit, offset) = (params.bind(window.limit), params.bind(window.offset));
    let sql = format!("{} {ORDER} LIMIT {limit} OFFSET {offset}", ranges.join(" UNION ALL "));
    Ok((connection.all(&sql, &params.0, |row| row.text())?, total))
}

fn search(
    connection: &dyn Connection,
    words: &str,
    filter: &Filter,
    window: Window,
) -> Result<(Vec<String>, u64)> {
    let mut params = Params::default();
    let by_words = connection.search_query(words, &mut params);
    let matches =
        format!("{by_words} UNION SELECT id FROM feedback WHERE id = {}", params.bind(words.trim()));
    let conditions = route_condition(filter, &mut params)
        + &kind_conditions(filter, &mut params)
        + &state_conditions(filter, &mut params);
    // The cross join makes the matches the outer loop, so a rare word costs little in any store.
    let found =
        format!("FROM ({matches}) AS matches CROSS JOIN feedback WHERE id = matches.feedback_id{conditions}");
    let total = connection.number(&format!("SELECT COUNT(*) {found}"), &params.0)?.unsigned_abs();
    let (limit, offset) = (params.bind(window.limit), params.bind(window.offset));
    let sql = format!("SELECT id {found} {ORDER} LIMIT {limit} OFFSET {offset}");
    Ok((connection.all(&sql, &params.0, |row| row.text())?, total))
}

fn count_by_project(connection: &dyn Connection, filter: &Filter) -> Result<Stats> {
    let mut params = Params::default();
    let conditions = kind_conditions(filter, &mut params);
    let sql = format!(
        "SELECT project, status, trusted, SUM(items) FROM tallies WHERE scope = ''{conditions} GROUP BY project, status, trusted"
    );
    let groups = connection
        .all(&sql, &params.0, |row| Ok((row.text()?, row.word::<Status>()?, row.flag()?, row.count()?)))?;
    let mut projects = BTreeMap::new();
    for (project, status, trusted, count) in groups {
        let stats =
            projects.entry(project.clone()).or_insert(ProjectStats { project, ..ProjectStats::default() });
        stats.total += count;
        *stats.by_status.entry(status).or_default() += count;
        if !trusted && status.is_waiting() {
            *stats.awaiting_acceptance.get_or_insert(0) += count;
        }
    }
    let projects: Vec<ProjectStats> = projects.into_values().collect();
    Ok(Stats { total: projects.iter().map(|stats| stats.total).sum(), projects })
}

fn scope(filter: &Filter, params: &mut Params) -> String {
    format!(
        "scope = {}",
        params.bind(filter.route.as_ref().map(|route| format!("={route}")).unwrap_or_default())
    )
}

fn route_condition<'a>(filter: &'a Filter, params: &mut Params<'a>) -> String {
    equal_to([("route", filter.route.as_deref())], params)
}

fn kind_conditions<'a>(filter: &'a Filter, params: &mut Params<'a>) -> String {
    let columns = [
        ("project", filter.project.as_deref()),
        ("type", filter.item_type.map(|item_type| item_type.as_str())),
        ("severity", filter.severity.map(|severity| severity.as_str())),
        ("source", filter.source.map(|source| source.as_str())),
        ("assignee_agent", filter.assignee_agent.as_deref().filter(|name| !name.is_empty())),
    ];
    equal_to(columns, params) + &access::among(filter.within.as_deref(), params)
}

fn state_conditions(filter: &Filter, params: &mut Params) -> String {
    let trusted = filter.trusted.map(|trusted| format!(" AND trusted = {}", params.bind(trusted)));
    let statuses: BTreeSet<String> = filter.statuses.iter().map(|status| format!("'{status}'")).collect();
    let any_of =
        (!statuses.is_empty()).then(|| format!(" AND status IN ({})", Vec::from_iter(statuses).join(", ")));
    trusted.unwrap_or_default()
        + &any_of.unwrap_or_default()
        + &equal_to([("status", filter.status.map(Status::as_str))], params)
}

/// ` AND column = ?N` for each column that has a wanted value.
pub fn equal_to<'a, const N: usize>(
    columns: [(&str, Option<&'a str>); N],
    params: &mut Params<'a>,
) -> String {
    columns
        .into_iter()
        .filter_map(|(column, value)| Some(format!(" AND {column} = {}", params.bind(value?))))
        .collect()
}
