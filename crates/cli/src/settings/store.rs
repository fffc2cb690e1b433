//! Which store a command means, and opening it.

use std::{
    env,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use loopback_core::{item::Item, workflow::Rules};
use loopback_store::{DatabaseUrl, Error, Location, Store};

use super::{expand_home, parsed, switch};

const MAX_LEASE_SECONDS: f64 = 365.0 * 24.0 * 60.0 * 60.0;

pub fn open_store(flag: Option<PathBuf>) -> Result<Store> {
    Ok(Store::open_at(store_location(flag)?, rules()?)?)
}

/// For a command that acts on items, and would otherwise make an empty store and find none.
pub fn open_existing_store(flag: Option<PathBuf>) -> Result<Store> {
    let location = store_location(flag)?;
    ensure!(
        location.file().is_none_or(Path::exists),
        "there is no store at {location}. Name the hub's store with --db"
    );
    Ok(Store::open_at(location, rules()?)?)
}

/// A named store must exist, because the name may be a slip. The default one is simply new.
pub fn open_store_to_read(flag: Option<PathBuf>) -> Result<Store> {
    if flag.is_some() { open_existing_store(flag) } else { open_store(flag) }
}

/// The item that has this id, or alone has one that starts so. An error says where it was looked for.
pub async fn find_item(store: &Store, id: &str) -> Result<Item> {
    let id = id.trim();
    match store.brief(id.to_owned()).await {
        Err(missing @ Error::NoItem(_)) => {
            // What all ids start with names none of them.
            let is_start = loopback_core::id::is_well_formed(id) && !"fb_".starts_with(id);
            let found = if is_start { store.ids_starting(id.to_owned()).await? } else { Vec::new() };
            match &found[..] {
                [] => {}
                [whole] => return Ok(store.brief(whole.clone()).await?),
                _ => bail!("several ids start with {id}, such as {}. Give more of it", found.join(" and ")),
            }
            bail!(
                "{missing} in {}. `loopback list` shows the ids. If the hub uses another store, name it with --db",
                store.location()
            )
        }
        found => Ok(found?),
    }
}

pub fn store_location(flag: Option<PathBuf>) -> Result<Location> {
    let named =
        flag.or_else(|| env::var_os("LOOPBACK_DB").filter(|path| !path.is_empty()).map(PathBuf::from));
    let path = named.unwrap_or_else(|| Path::new("~").join(".loopback").join("loopback.db"));
    let typed = path.to_string_lossy();
    if DatabaseUrl::is_meant(&typed) {
        let local =
            env::home_dir().map_or_else(env::temp_dir, |home| home.join(".loopback")).join("postgres");
        return Ok(Location::Postgres { url: Box::new(typed.parse().map_err(anyhow::Error::msg)?), local });
    }
    // Other spellings of a database's address, and mistyped ones, may hold its password.
    let is_plainly_a_path = path.is_absolute() || typed.starts_with(['.', '~']);
    let has_password = typed.split_once(':').is_some_and(|(_, rest)| rest.contains('@'));
    let is_address = ["://", "dbname=", "password="].iter().any(|mark| typed.contains(mark))
        || (has_password && !is_plainly_a_path);
    ensure!(!is_address, "the store must be the path of a file, or a postgres:// URL");
    let path = expand_home(path).context("there is no home folder: name a store with --db")?;
    Ok(Location::File(std::path::absolute(path)?))
}

fn rules() -> Result<Rules> {
    let is_sound = |seconds: &f64| (0.1..=MAX_LEASE_SECONDS).contains(seconds);
    let seconds = parsed("LOOPBACK_LEASE_SECONDS", "a number of seconds, from 0.1 up to a year", is_sound)?;
    let lease = seconds.map_or(Rules::default().lease, Duration::from_secs_f64);
    Ok(Rules { lease, requires_proof: switch("LOOPBACK_REQUIRE_PROOF")? })
}
