//! Handing out work, and keeping a living process's leases.

use std::{sync::Arc, time::Duration};

use loopback_core::{
    id,
    item::Item,
    time::Timestamp,
    vocabulary::Severity,
    workflow::{Actor, Change},
};

use crate::{
    Context, Error, Result, Store, items, joins,
    readers::blocking,
    rows,
    sql::{Company, Connection, Dialect, params},
};

/// A lease lapses without any write, so a waiter also looks this often.
const LAPSE_CHECK_INTERVAL: Duration = Duration::from_secs(1);

pub const PROCESS_PREFIX: &str = "process";

impl Store {
    /// Claims the most severe trusted item that nobody holds; of equals, the one that has waited longest.
    ///
    /// What this agent gave up on comes after everything else, or it could never get past such an item.
    pub async fn claim_next(&self, project: &str, actor: Actor) -> Result<Option<Item>> {
        self.claim(project, actor, true).await
    }

    /// The same, but never what this agent gave up on.
    pub async fn claim_untried(&self, project: &str, actor: Actor) -> Result<Option<Item>> {
        self.claim(project, actor, false).await
    }

    async fn claim(&self, project: &str, actor: Actor, may_retry: bool) -> Result<Option<Item>> {
        // An empty queue is told without the write lock.
        if !self.has_work(project, None).await? {
            return Ok(None);
        }
        let project = project.to_owned();
        self.on_project(&project)
            .write_in(Company::BesideOthers, move |connection, context| {
                let found = match lock_next(connection, context, &project, Some(&actor.name))? {
                    None if may_retry => lock_next(connection, context, &project, None)?,
                    fresh => fresh,
                };
                let Some(id) = found else { return Ok(None) };
                items::apply(connection, context, &id, &actor, Change::Claim { force: false })?;
                rows::whole_item(connection, context, &id).map(Some)
            })
            .await
    }

    pub async fn forget_giving_up(&self, project: &str, agent: &str) -> Result<()> {
        let (project, agent) = (project.to_owned(), agent.to_owned());
        let sql = "UPDATE feedback SET given_up_by = NULL
            WHERE project = ?1 AND status IN ('open', 'triaged') AND given_up_by = ?2";
        self.on_project(&project)
            .write(move |connection, _| connection.execute(sql, params![project, agent]).map(drop))
            .await
    }

    /// Returns once there is something to claim. It claims nothing, so it can be dropped at any moment.
    pub async fn wait_for_work(&self, project: &str, unless_given_up_by: Option<&str>) -> Result<()> {
        let mut changes = self.subscribe();
        while !self.has_work(project, unless_given_up_by).await? {
            tokio::time::timeout(LAPSE_CHECK_INTERVAL, changes.changed()).await.unwrap_or(Ok(()))?;
        }
        Ok(())
    }

    pub async fn has_work(&self, project: &str, unless_given_up_by: Option<&str>) -> Result<bool> {
        let (project, agent) = (project.to_owned(), unless_given_up_by.map(str::to_owned));
        self.on_project(&project)
            .read(move |connection, context| {
                Ok(find_next(connection, context, &project, agent.as_deref(), &[])?.is_some())
            })
            .await
    }

    /// Makes this process a holder: from now until it ends, the claims made under [`Self::process`] are renewed.
    pub async fn enlist_process(&self) -> Result<()> {
        let enlist = async || {
            let (context, process) = (Arc::clone(&self.context), id::generate(PROCESS_PREFIX).0);
            let presence =
                blocking(move || context.engine.enlist(&process).map(|kept| (process, kept))).await?;
            tokio::spawn(self.clone().keep_renewing(presence.0.clone()));
            Ok(presence)
        };
        self.presence.get_or_try_init(enlist).await.map(drop)
    }

    /// This process's name in claims, once it is enlisted.
    pub fn process(&self) -> Option<String> {
        self.presence.get().map(|(process, _)| process.clone())
    }

    async fn keep_renewing(self, process: String) {
        loop {
            tokio::time::sleep(self.context.rules.lease / 3).await;
            let process = process.clone();
            let renewal = self.write(move |connection, context| {
                let sql = "UPDATE feedback SET lease_expires_at = ?1 WHERE holder_process = ?2 AND lease_expires_at IS NOT NULL";
                connection.execute(sql, params![&Timestamp::now().plus(context.rules.lease), process])
            });
            match renewal.await {
                Ok(_) => {}
                Err(Error::Closed) => return,
                Err(error) => tracing::warn!("could not renew this process's claims: {error}"),
            }
        }
    }
}

/// The next item that no other hub is handing out at this moment.
fn lock_next(
    connection: &dyn Connection,
    context: &Context,
    project: &str,
    unless_given_up_by: Option<&str>,
) -> Result<Option<String>> {
    let mut passed = Vec::new();
    while let Some(id) = find_next(connection, context, project, unless_given_up_by, &passed)? {
        if connection.dialect() == Dialect::Sqlite {
            return Ok(Some(id));
        }
        let sql = "SELECT 1 FROM feedback WHERE id = ?1 FOR UPDATE SKIP LOCKED";
        if connection.number(sql, params![&id])? == 1 {
            // Another hub's claim may have been committed since it was found.
            let item = rows::brief_item(connection, &id)?;
            if item.status.is_waiting() || context.at_this_moment(|moment| item.has_lapsed(moment)) {
                return Ok(Some(id));
            }
        }
        passed.push(id);
    }
    Ok(None)
}

pub fn find_next(
    connection: &dyn Connection,
    context: &Context,
    project: &str,
    unless_given_up_by: Option<&str>,
    passed: &[String],
) -> Result<Option<String>> {
    let waiting = &format!("SELECT created_at, id FROM feedback
        WHERE project = ?1 AND status = ?2 AND trusted = 1 AND severity = ?3 AND COALESCE(given_up_by <> ?4, TRUE)
        AND NOT {} ORDER BY created_at, id LIMIT ?5", joins::HAS_STAND_IN);
    // A claim that 0.9.4 made has no lease, and is judged by the item's last change.
    let overdue = "SELECT created_at, id FROM feedback
        WHERE project = ?1 AND status = 'in_progress' AND assignee_agent IS NOT NULL AND trusted = 1 AND severity = ?2
        AND COALESCE(lease_expires_at, '') <= ?3 ORDER BY COALESCE(lease_expires_at, '')";
    context.at_this_moment(|moment| {
        for severity in Severity::ALL.iter().map(|severity| severity.as_str()) {
            let mut candidates = Vec::new();
            for status in ["open", "triaged"] {
                let values = params![project, status, severity, unless_given_up_by, passed.len() as u64 + 1];
                candidates.extend(connection.find(waiting, values, |row| {
                    Ok(Some((row.time()?, row.text()?)).filter(|(_, id)| !passed.contains(id)))
                })?);
            }
            // The index has them in the order of their leases, and the oldest item is wanted.
            let values = params![project, severity, &moment.now];
            let mut expired = connection.all(overdue, values, |row| Ok((row.time()?, row.text()?)))?;
            expired.sort_unstable();
            for (created_at, id) in expired {
                if !passed.contains(&id) && rows::brief_item(connection, &id)?.has_lapsed(moment) {
                    candidates.push((created_at, id));
                    break;
                }
            }
            if let Some((_, id)) = candidates.into_iter().min() {
                return Ok(Some(id));
            }
        }
        Ok(None)
    })
}
