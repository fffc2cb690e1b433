//! Holds a handle on the store to one caller's grant.
//!
//! Every job passes [`Store::guarded`]. A job counts as being about the whole store, and is refused to a caller
//! who is limited to some projects, unless its operation names a narrower [`Subject`]. So an operation that was
//! written with no thought of tokens leaks nothing.

use std::{borrow::Cow, sync::Arc};

use loopback_core::{access::Grant, vocabulary::Role};

use crate::{
    Context, Error, Result, Store,
    sql::{Connection, Params, params},
};

#[derive(Clone)]
pub enum Subject {
    WholeStore,
    Item(String),
    Ask(String),
    Project(String),
    Narrowed,
}

impl Store {
    /// The same store, as this caller may see and change it. An item outside its projects does not exist.
    pub fn within(&self, grant: Grant) -> Self {
        Self { context: Arc::new(Context { grant, ..Context::clone(&self.context) }), ..self.clone() }
    }

    pub fn grant(&self) -> &Grant {
        &self.context.grant
    }

    /// For a job that touches this one item, and what belongs to it.
    pub(crate) fn on_item(&self, id: &str) -> Cow<'_, Self> {
        self.about(|| Subject::Item(id.to_owned()))
    }

    /// For a job that touches this one question.
    pub(crate) fn on_ask(&self, id: &str) -> Cow<'_, Self> {
        self.about(|| Subject::Ask(id.to_owned()))
    }

    /// For a job that stays inside this project.
    pub(crate) fn on_project(&self, project: &str) -> Cow<'_, Self> {
        self.about(|| Subject::Project(project.to_owned()))
    }

    /// For a job that applies the grant itself, with [`among`] or [`require_item`], or that shows no project's data.
    pub(crate) fn narrowing(&self) -> Cow<'_, Self> {
        self.about(|| Subject::Narrowed)
    }

    fn about(&self, subject: impl FnOnce() -> Subject) -> Cow<'_, Self> {
        match self.grant().projects {
            None => Cow::Borrowed(self),
            Some(_) => Cow::Owned(Self { subject: subject(), ..self.clone() }),
        }
    }

    /// The job, behind a check of its subject in the same transaction, so that no item can move in between.
    pub(crate) fn guarded<T, Job>(
        &self,
        role: Role,
        job: Job,
    ) -> Result<impl FnOnce(&dyn Connection) -> Result<T> + Send + use<T, Job>>
    where
        Job: FnOnce(&dyn Connection, &Context) -> Result<T> + Send,
    {
        self.grant().require(role)?;
        let (context, subject) = (Arc::clone(&self.context), self.subject.clone());
        Ok(move |connection: &dyn Connection| {
            match &subject {
                Subject::WholeStore => context.grant.require_every_project()?,
                Subject::Item(id) => require_item(connection, &context.grant, id)?,
                Subject::Ask(id) => require_ask(connection, &context.grant, id)?,
                Subject::Project(project) => context.grant.require_project(project)?,
                Subject::Narrowed => {}
            }
            job(connection, &context)
        })
    }
}

/// An item of another project fails exactly as one that was never filed.
pub fn require_item(connection: &dyn Connection, grant: &Grant, id: &str) -> Result<()> {
    let is_covered = covers(connection, grant, "SELECT project FROM feedback WHERE id = ?1", id)?;
    is_covered.then_some(()).ok_or_else(|| Error::NoItem(id.to_owned()))
}

fn require_ask(connection: &dyn Connection, grant: &Grant, id: &str) -> Result<()> {
    let is_covered = covers(connection, grant, "SELECT project FROM asks WHERE id = ?1", id)?;
    is_covered.then_some(()).ok_or_else(|| Error::NoAsk(id.to_owned()))
}

fn covers(connection: &dyn Connection, grant: &Grant, project_of: &str, id: &str) -> Result<bool> {
    Ok(grant.projects.is_none()
        || grant
            .covers_label(connection.find(project_of, params![id], |row| row.optional_text())?.as_deref()))
}

/// ` AND project IN (…)` for a caller who is limited to these, and otherwise nothing.
pub fn among(projects: Option<&[String]>, params: &mut Params) -> String {
    match projects {
        None => String::new(),
        Some([]) => " AND FALSE".into(),
        Some(projects) => {
            let slots: Vec<String> = projects.iter().map(|project| params.bind(project.clone())).collect();
            format!(" AND project IN ({})", slots.join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_job_that_names_no_subject_never_runs_for_a_limited_caller() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("store.db"), Default::default()).unwrap();
        let limited = store.within(Grant { projects: Some(vec!["shop".into()]), ..Grant::OWNER });
        let reader = store.within(Grant { role: Role::Read, ..Grant::OWNER });
        let job = |_: &dyn Connection, _: &Context| Ok(());
        for refused in
            [limited.read(job).await, limited.write(job).await, reader.narrowing().write(job).await]
        {
            assert!(matches!(refused, Err(Error::Refused(_))), "{refused:?}");
        }
        limited.on_project("shop").write(job).await.unwrap();
        reader.read(job).await.unwrap();
    }

    #[test]
    fn a_limit_to_no_project_matches_nothing() {
        assert_eq!(among(Some(&[]), &mut Params::default()), " AND FALSE");
    }
}
