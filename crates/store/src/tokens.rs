//! Named tokens.
//!
//! A token's hash is its [`TokenKey`], which a browser keeps in a cookie, and the key's hash is what is stored.
//! So neither a cookie nor a copy of the store gives the token. It is random, so a slow hash would add nothing.

use std::collections::BTreeSet;

use loopback_core::{
    access::{Grant, MAX_TOKEN_PROJECTS},
    input::Invalid,
    report::MAX_PROJECT,
    text::quoted,
    time::Timestamp,
    vocabulary::Role,
    workflow::Refusal,
};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{
    Result, Store,
    sql::{Row, params},
};

/// Tells a named token from `LOOPBACK_TOKEN`, and lets a secret scanner find one.
pub const TOKEN_PREFIX: &str = "lbk_";

const MAX_NAME: usize = 64;
const SELECT: &str = "SELECT name, role, projects_json, created_at, digest FROM tokens";

#[derive(Debug, Clone, Serialize)]
pub struct NamedToken {
    pub name: String,
    pub role: Role,
    /// None for every project.
    pub projects: Option<Vec<String>>,
    pub created_at: Timestamp,
    /// Tells it from an earlier or a later token of the same name.
    #[serde(skip)]
    pub digest: String,
}

/// Stands for a token without telling it.
pub struct TokenKey(pub String);

impl TokenKey {
    pub fn of(token: &str) -> Self {
        Self(hex::encode(Sha256::digest(format!("cookie:{token}"))))
    }

    fn digest(&self) -> String {
        hex::encode(Sha256::digest(&self.0))
    }
}

impl NamedToken {
    pub fn grant(&self) -> Grant {
        let (token, projects) = (Some(self.name.clone()), self.projects.clone());
        Grant { token, role: self.role, projects, owns_machine: false }
    }
}

impl Store {
    /// Gives the token itself too, which cannot be had again. With no projects, it is for all.
    pub async fn create_token(
        &self,
        name: &str,
        role: Role,
        projects: &[String],
    ) -> Result<(NamedToken, String)> {
        self.grant().require(Role::Admin)?;
        let secret = format!("{TOKEN_PREFIX}{}", hex::encode(rand::random::<[u8; 24]>()));
        let token = NamedToken {
            name: checked_name(name).map_err(Refusal::from)?,
            role,
            projects: checked_projects(projects).map_err(Refusal::from)?,
            created_at: Timestamp::now(),
            digest: TokenKey::of(&secret).digest(),
        };
        self.write(move |connection, _| {
            let sql = "INSERT INTO tokens (name, digest, role, projects_json, created_at)
                VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO NOTHING";
            let projects = token.projects.as_ref().map(serde_json::to_string).transpose()?;
            let values = params![&token.name, &token.digest, role.as_str(), projects, &token.created_at];
            if connection.execute(sql, values)? == 0 {
                let name = quoted(&token.name);
                let reason =
                    format!("there is already a token {name}. Revoke it first, or choose another name");
                return Err(Refusal::NotNow(reason).into());
            }
            Ok((token, secret))
        })
        .await
    }

    /// Gives whether there was such a token.
    pub async fn revoke_token(&self, name: String) -> Result<bool> {
        self.grant().require(Role::Admin)?;
        let sql = "DELETE FROM tokens WHERE name = ?1";
        self.write(move |connection, _| Ok(connection.execute(sql, params![name])? > 0)).await
    }

    pub async fn tokens(&self) -> Result<Vec<NamedToken>> {
        self.grant().require(Role::Admin)?;
        self.read(|connection, _| connection.all(&format!("{SELECT} ORDER BY name"), &[], read_token)).await
    }

    pub async fn find_token(&self, key: &TokenKey) -> Result<Option<NamedToken>> {
        let (sql, digest) = (format!("{SELECT} WHERE digest = ?1"), key.digest());
        self.read_briefly(move |connection, _| connection.first(&sql, params![digest], read_token)).await
    }
}

fn read_token(row: &mut Row) -> Result<NamedToken> {
    Ok(NamedToken {
        name: row.text()?,
        role: row.word()?,
        projects: row.optional_text()?.map(|projects| serde_json::from_str(&projects)).transpose()?,
        created_at: row.time()?,
        digest: row.text()?,
    })
}

/// A name is evidence on the trail and in logs, so none may look like another or break a line.
fn checked_name(typed: &str) -> Result<String, Invalid> {
    let name = typed.trim().to_ascii_lowercase();
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-@".contains(&byte));
    if !is_plain || !(1..=MAX_NAME).contains(&name.len()) || name.starts_with(TOKEN_PREFIX) {
        let reason = format!(
            "must be 1 to {MAX_NAME} of a-z, 0-9 and . _ - @, and not start with {TOKEN_PREFIX}. Say whose it is, as in ci or ann-laptop"
        );
        return Err(Invalid::field("name", reason));
    }
    Ok(name)
}

fn checked_projects(typed: &[String]) -> Result<Option<Vec<String>>, Invalid> {
    let projects: BTreeSet<&str> = typed.iter().map(|project| project.trim()).collect();
    // An unset shell variable must not widen a token to every project.
    if projects.iter().any(|project| !(1..=MAX_PROJECT).contains(&project.chars().count())) {
        return Err(Invalid::field("project", format!("must have 1 to {MAX_PROJECT} characters")));
    }
    if projects.len() > MAX_TOKEN_PROJECTS {
        let reason = format!("can be given at most {MAX_TOKEN_PROJECTS} times. Give none for every project");
        return Err(Invalid::field("project", reason));
    }
    Ok((!projects.is_empty()).then(|| projects.into_iter().map(Into::into).collect()))
}
