//! `loopback token`. Tokens are managed only here, by whoever can open the store, so that no token can make another.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use loopback_core::text::{one_line, quoted};
use loopback_store::{NamedToken, Store, TOKEN_PREFIX};
use serde_json::json;

use crate::{
    args::{TokenAction, TokenOptions},
    output::{print_json, print_result},
    settings,
};

pub async fn run(db: Option<PathBuf>, options: TokenOptions) -> Result<()> {
    let store = match options.action {
        TokenAction::Create { .. } => settings::open_store(db)?,
        TokenAction::List => settings::open_store_to_read(db)?,
        TokenAction::Revoke { .. } => settings::open_existing_store(db)?,
    };
    let done = act(&store, options).await;
    store.close().await;
    done
}

async fn act(store: &Store, TokenOptions { action, json }: TokenOptions) -> Result<()> {
    match action {
        TokenAction::Create { name, role, project } => {
            let (token, secret) = store.create_token(&name, role, &project).await?;
            for project in token.projects.iter().flatten() {
                crate::items::note_if_new(store, project).await?;
            }
            if json {
                let mut made = json!(token);
                (made["ok"], made["token"]) = (true.into(), secret.into());
                return print_json(&made);
            }
            eprintln!(
                "Made the token {} ({role}, {}) in {}. Keep it now: it is not shown again.",
                token.name,
                projects(&token),
                store.location()
            );
            print_result(&secret)
        }
        TokenAction::List => match store.tokens().await? {
            tokens if json => print_json(&json!({ "ok": true, "tokens": tokens })),
            tokens if tokens.is_empty() => {
                eprintln!("There are no named tokens. `loopback token create NAME --role ROLE` makes one.");
                Ok(())
            }
            tokens => print_result(&table(&tokens)),
        },
        TokenAction::Revoke { name } => {
            let name = name.trim().to_ascii_lowercase();
            // The message below would repeat it into a log.
            ensure!(
                !name.starts_with(TOKEN_PREFIX),
                "give the token's name, not the token. `loopback token list` shows the names"
            );
            ensure!(
                store.revoke_token(name.clone()).await?,
                "there is no token {} in {}. `loopback token list` shows the names",
                quoted(&name),
                store.location()
            );
            if json {
                print_json(&json!({ "ok": true, "name": name }))
            } else {
                print_result(&format!("Revoked the token {name}."))
            }
        }
    }
}

fn table(tokens: &[NamedToken]) -> String {
    let width = tokens.iter().map(|token| token.name.len()).fold("NAME".len(), usize::max);
    let line = |name: &str, role: &str, made: &str, projects: &str| {
        format!("{name:width$}  {role:5}  {made:10.10}  {projects}")
    };
    let rows = tokens
        .iter()
        .map(|token| line(&token.name, token.role.as_str(), token.created_at.as_str(), &projects(token)));
    [line("NAME", "ROLE", "CREATED", "PROJECTS")].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

fn projects(token: &NamedToken) -> String {
    token.projects.as_ref().map_or("every project".into(), |projects| one_line(&projects.join(", ")))
}
