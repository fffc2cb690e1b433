use std::time::Duration;

use loopback_core::{
    attachment::Upload, event::Event, input, time::Timestamp, trust::Provenance, vocabulary::Intent,
};
use serde_json::json;
use tokio::task::JoinSet;

use crate::{Store, sql::params};

const STRANGER: Provenance = Provenance { trusted: false, origin: None };

fn open() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("store.db"), Default::default()).unwrap();
    (folder, store)
}

fn event(key: impl ToString, fingerprint: &str) -> Event {
    let report = json!({ "project": "shop", "type": "backend", "source": "sentry", "title": "Error", "fingerprint": fingerprint });
    let report = input::read(report).unwrap();
    Event {
        key: key.to_string(),
        report,
        exception: None,
        served: Default::default(),
        happened_at: None,
        about: None,
    }
}

async fn number(store: &Store, sql: &'static str) -> i64 {
    store.read(move |connection, _| connection.number(sql, &[])).await.unwrap()
}

#[tokio::test]
async fn repeats_leave_little_behind() {
    let (_folder, store) = open();
    let mut repeats = JoinSet::new();
    for key in 0..1_200 {
        let store = store.clone();
        repeats.spawn(async move { store.record(event(key, "one"), Provenance::USER).await.unwrap() });
    }
    repeats.join_all().await;
    assert_eq!(number(&store, "SELECT occurrences FROM feedback").await, 1_200);
    assert_eq!(number(&store, "SELECT COUNT(*) FROM sightings").await, 1_000);
    assert_eq!(number(&store, "SELECT COUNT(*) FROM changes").await, 28);
}

#[tokio::test]
async fn a_storm_that_lasts_for_days_comes_to_an_end() {
    let (_folder, store) = open();
    let fill = async |count: u64, hours: u64| {
        let filed_at = Timestamp::now().minus(Duration::from_secs(hours * 3_600));
        let sql = "INSERT INTO feedback (id, project, created_at, updated_at, source, type, title, trusted)
            VALUES (?1, 'shop', ?2, ?2, 'sentry', 'backend', 'Error', 0)";
        let rows = store.write(move |connection, _| {
            (0..count).try_for_each(|row| {
                connection.execute(sql, params![format!("{hours}_{row}"), &filed_at]).map(drop)
            })
        });
        rows.await.unwrap();
    };
    let refusal = async || store.record(event("new", "new"), STRANGER).await.unwrap_err().to_string();
    fill(2_500, 48).await;
    assert!(refusal().await.contains("2500 items that are still open"));
    fill(1_000, 2).await;
    assert!(refusal().await.contains("1000 new items a day"));
    store.record(event("new", "new"), Provenance::USER).await.unwrap();
}

#[tokio::test]
async fn a_days_files_are_bounded() {
    let (_folder, store) = open();
    store.record(event("key", "one"), Provenance::USER).await.unwrap();
    let attach = |name: &str| {
        let (name, mime) = (name.into(), "text/plain".into());
        store.attach_to_event(
            "shop",
            "key".into(),
            Upload { name, mime, intent: Intent::Reference, target: None, bytes: vec![1] },
            true,
        )
    };
    attach("first").await.unwrap();
    store
        .write(|connection, _| connection.execute("UPDATE attachments SET size = 104857600", &[]))
        .await
        .unwrap();
    assert!(attach("second").await.unwrap_err().to_string().contains("100 MB a day"));
}
