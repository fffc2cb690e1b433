//! The evidence of replays, and the checks that they have tried.

use loopback_core::{
    attachment::Upload,
    check::Check,
    item::Item,
    proof::{Proof, ShownProof},
    screenshot,
    trust::Origin,
    vocabulary::{Outcome, Picture, Standing},
    workflow::{Actor, Change},
};

use crate::{
    Blob, Context, Error, Result, Store,
    attachments::{self, StoredFile},
    items, rows,
    sql::{Connection, Row, params},
};

#[derive(Debug, Clone, Default)]
pub struct KnownChecks {
    /// Seen to fail, or confirmed.
    pub failed: Vec<Check>,
    pub confirmed: Vec<Check>,
}

/// What a reporter may see of a replay. The pictures are attachments' ids.
pub struct Shown {
    pub summary: ShownProof,
    before: Option<String>,
    after: Option<String>,
}

impl Store {
    /// Stores the proof with its picture, and makes the change that follows from it. Gives both as stored.
    pub async fn record_proof(
        &self,
        id: String,
        actor: Actor,
        mut proof: Proof,
        picture: Option<Upload>,
    ) -> Result<(Proof, Item)> {
        let item_id = id.clone();
        let record = move |connection: &dyn Connection, context: &Context, picture: Option<StoredFile>| {
            picture.as_ref().map(|file| file.insert(connection, None)).transpose()?;
            proof.screenshot = picture.map(|file| file.id);
            let outdated = replace(connection, &item_id, &proof)?;
            items::apply(connection, context, &item_id, &actor, Change::Replayed(Box::new(proof.clone())))?;
            Ok((proof, outdated))
        };
        let (proof, outdated) = match picture {
            Some(upload) => {
                let job = |connection: &dyn Connection, context: &Context, file| {
                    record(connection, context, Some(file))
                };
                self.on_item(&id).write_with_file(id.clone(), upload, job).await?
            }
            None => self.on_item(&id).write(|connection, context| record(connection, context, None)).await?,
        };
        if let Some(outdated) = outdated
            && let Err(error) = self.discard(&id, &outdated).await
        {
            tracing::warn!("an earlier replay's picture stays attached to {id}: {error}");
        }
        Ok((proof, self.get(id).await?))
    }

    pub async fn known_checks(&self, id: String) -> Result<KnownChecks> {
        self.on_item(&id)
            .read(move |connection, _| {
                let sql =
                    "SELECT check_json, confirmed FROM checks WHERE feedback_id = ?1 ORDER BY check_json";
                let read = |row: &mut Row| Ok((serde_json::from_str::<Check>(&row.text()?)?, row.flag()?));
                let all = connection.all(sql, params![id], read)?;
                Ok(KnownChecks {
                    confirmed: all
                        .iter()
                        .filter(|(_, confirmed)| *confirmed)
                        .map(|(check, _)| check.clone())
                        .collect(),
                    failed: all.into_iter().map(|(check, _)| check).collect(),
                })
            })
            .await
    }

    /// The project's regression tests, oldest first. What a person reopened is theirs to close, and is not among them.
    pub async fn regression_tests(&self, project: String) -> Result<Vec<Item>> {
        let sql = "SELECT id FROM feedback WHERE project = ?1 AND standing IS NOT NULL
            AND (status = 'verified' OR (standing = 'regressed' AND status <> 'wontfix')) ORDER BY created_at, id";
        self.on_project(&project)
            .read(move |connection, _| {
                let ids = connection.all(sql, params![project], |row| row.text())?;
                ids.iter().map(|id| rows::brief_item(connection, id)).collect()
            })
            .await
    }

    pub async fn picture_for_reporter(
        &self,
        id: String,
        picture: Picture,
        is_reader_trusted: bool,
    ) -> Result<Blob> {
        let item_id = id.clone();
        let shown = self
            .on_item(&id)
            .read(move |connection, context| {
                for_reporter(connection, context, &rows::brief_item(connection, &item_id)?, is_reader_trusted)
            })
            .await?;
        let found =
            shown.and_then(|shown| if picture == Picture::Before { shown.before } else { shown.after });
        self.blob(id, found.ok_or_else(|| Error::NoAttachment(picture.to_string()))?).await
    }
}

pub fn of_item(connection: &dyn Connection, id: &str) -> Result<Vec<Proof>> {
    // A person may have removed the picture since.
    let sql = "SELECT proof_json, (SELECT id FROM attachments WHERE id = screenshot) FROM proofs
        WHERE feedback_id = ?1 ORDER BY created_at";
    connection.all(sql, params![id], |row| {
        let proof = serde_json::from_str(row.borrowed_text()?.as_ref())?;
        Ok(Proof { screenshot: row.optional_text()?, ..proof })
    })
}

/// Makes a regression test of the checks behind the fix that a person is confirming.
pub fn confirm_checks(connection: &dyn Connection, item: &mut Item) -> Result<()> {
    let proofs = of_item(connection, &item.id)?;
    for result in item.fix_among(&proofs).into_iter().flat_map(Proof::counted_checks) {
        let check = serde_json::to_string(&result.check)?;
        connection.execute(
            "DELETE FROM checks WHERE feedback_id = ?1 AND check_json = ?2",
            params![&item.id, &check],
        )?;
        connection.execute("INSERT INTO checks VALUES (?1, ?2, 1)", params![&item.id, check])?;
        item.standing = Some(Standing::Proven);
    }
    Ok(())
}

pub fn for_reporter(
    connection: &dyn Connection,
    context: &Context,
    item: &Item,
    is_reader_trusted: bool,
) -> Result<Option<Shown>> {
    let proofs = of_item(connection, &item.id)?;
    let Some(fix) = item.fix_among(&proofs) else { return Ok(None) };
    let reported = item.report.url.as_ref().and_then(|url| url.parse::<Origin>().ok());
    // A replay may have seen more than an untrusted reporter can: a developer's account, or another site.
    let is_visible = |proof: &Proof| {
        is_reader_trusted
            || (!proof.signed_in && reported.as_ref().is_some_and(|at| at.as_str() == proof.origin))
    };
    let picture_of = |proof: &Proof| proof.screenshot.clone().filter(|_| is_visible(proof));
    let failure = proofs.iter().rfind(|proof| proof.outcome == Outcome::StillFailing && !proof.evidence_only);
    let files = attachments::of_item(connection, context, &item.id)?;
    // The picture that came with the report is the first file. A later one may be somebody else's.
    let own = screenshot::among(&files[..files.len().min(1)]);
    let (before, after) = (own.map(|file| file.id.clone()).or_else(|| picture_of(failure?)), picture_of(fix));
    let summary = ShownProof {
        created_at: fix.created_at.clone(),
        before: before.is_some(),
        after: after.is_some(),
        checks: fix.counted_checks().filter(|_| is_visible(fix)).map(|result| result.text.clone()).collect(),
    };
    Ok(Some(Shown { summary, before, after }))
}

/// Puts the proof in the place of the last of its kind, and gives that one's picture.
fn replace(connection: &dyn Connection, id: &str, proof: &Proof) -> Result<Option<String>> {
    let (outcome, evidence_only) = (proof.outcome.as_str(), proof.evidence_only);
    let sql = "DELETE FROM proofs WHERE feedback_id = ?1 AND outcome = ?2 AND evidence_only = ?3 RETURNING screenshot";
    let outdated = connection.all(sql, params![id, outcome, evidence_only], |row| row.optional_text())?;
    let json = serde_json::to_string(proof)?;
    connection.execute(
        "INSERT INTO proofs VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        params![id, outcome, evidence_only, &proof.created_at, proof.screenshot.as_ref(), json],
    )?;
    for result in proof.checks.iter().filter(|result| result.holds == Some(false) && !evidence_only) {
        let sql = "INSERT INTO checks VALUES (?1, ?2, 0) ON CONFLICT DO NOTHING";
        connection.execute(sql, params![id, serde_json::to_string(&result.check)?])?;
    }
    Ok(outdated.into_iter().flatten().next())
}
