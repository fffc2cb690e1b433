//! Who holds what, and each project's days. The cost follows the period, not the store.

use std::collections::BTreeMap;

use loopback_core::{
    insights::{Activity, Holder, Insights, Period, ProjectInsights},
    workflow::CLAIMED_BY,
};

use crate::{
    Context, Result, Store, access,
    listing::equal_to,
    rows,
    sql::{Connection, Params, params},
};

/// More claims than this are abandoned ones, which the queue lists as well.
const MAX_HOLDERS: u64 = 500;

impl Store {
    pub async fn insights(&self, project: Option<String>, period: Period) -> Result<Insights> {
        self.narrowing()
            .read(move |connection, context| {
                let project = project.as_deref();
                Ok(Insights {
                    holders: holders(connection, context, project)?,
                    projects: projects(connection, context, project, period)?,
                })
            })
            .await
    }
}

fn holders(connection: &dyn Connection, context: &Context, project: Option<&str>) -> Result<Vec<Holder>> {
    let mut params = Params::default();
    let conditions = equal_to([("project", project)], &mut params)
        + &access::among(context.grant.projects.as_deref(), &mut params);
    let sql = format!(
        "SELECT id FROM feedback WHERE status = 'in_progress' AND assignee_agent IS NOT NULL{conditions}
        ORDER BY COALESCE(lease_expires_at, '') DESC LIMIT {MAX_HOLDERS}"
    );
    let last_claim =
        "SELECT created_at FROM comments WHERE feedback_id = ?1 AND body LIKE ?2 ORDER BY id DESC";
    let mut holders = connection.all(&sql, &params.0, |row| {
        let item = rows::brief_item(connection, &row.text()?)?;
        let since =
            connection.first(last_claim, params![&item.id, format!("{CLAIMED_BY}%")], |row| row.time())?;
        Ok(Holder {
            lapsed: context.at_this_moment(|moment| item.has_lapsed(moment)),
            lease_expires_at: item.lease_end(context.rules.lease),
            since: since.unwrap_or(item.updated_at),
            progress: item.progress,
            id: item.id,
            title: item.report.title,
            project: item.report.project,
            severity: item.report.severity,
            agent: item.assignee_agent.unwrap_or_default(),
        })
    })?;
    holders.sort_by(|one, other| one.since.cmp(&other.since));
    Ok(holders)
}

fn projects(
    connection: &dyn Connection,
    context: &Context,
    project: Option<&str>,
    period: Period,
) -> Result<Vec<ProjectInsights>> {
    let mut params = Params::default();
    let conditions = equal_to([("project", project)], &mut params)
        + &access::among(context.grant.projects.as_deref(), &mut params);
    // Each group is one range of an index that lists use, so filing pays for no index of its own.
    let groups = format!(
        "SELECT DISTINCT project, status, trusted, severity FROM tallies WHERE scope = ''{conditions}"
    );
    let opened = "SELECT created_at FROM feedback
        WHERE project = ?1 AND status = ?2 AND trusted = ?3 AND severity = ?4 AND created_at >= ?5";
    let (start, mut activities) = (period.start(), BTreeMap::new());
    connection.each(&groups, &params.0, |row| {
        let project = row.text()?;
        let activity = activities.entry(project.clone()).or_insert_with(|| Activity::new(period));
        let group = params![project, row.text()?, row.integer()?, row.text()?, &start];
        connection.each(opened, group, |row| row.time().map(|time| activity.note_opened(&time)))
    })?;
    let verified = "SELECT created_at, verified_at FROM feedback WHERE project = ?1 AND verified_at >= ?2";
    (activities.into_iter())
        .map(|(project, mut activity)| {
            connection.each(verified, params![&project, &start], |row| {
                activity.note_verified(&row.time()?, &row.time()?);
                Ok(())
            })?;
            Ok(activity.summarise(project))
        })
        .collect()
}
