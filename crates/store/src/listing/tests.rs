//! Counts SQLite's own steps, which unlike time are the same on every run.

use std::cell::Cell;

use loopback_core::vocabulary::{ItemType, Severity};

use super::*;
use crate::{claims, sql::params};

thread_local!(static STEPS: Cell<i32> = const { Cell::new(0) });

pub fn count_steps(steps: i32) {
    STEPS.set(STEPS.get().saturating_add(steps));
}

/// Every mix of project, status, severity and type recurs within 288 items.
async fn store_of(items: i64) -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("store.db"), Default::default()).unwrap();
    let fill = "WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ?1)
        INSERT INTO feedback (id, project, status, severity, type, route, assignee_agent, lease_expires_at, title,
            created_at, updated_at)
        SELECT 'fb_' || n, 'app-' || (n % 3),
            json_extract('[\"open\",\"triaged\",\"in_progress\",\"fixed\",\"verified\",\"wontfix\"]', '$[' || (n / 3 % 6) || ']'),
            'p' || (n / 18 % 4), json_extract('[\"ui\",\"ux\",\"usage\",\"backend\"]', '$[' || (n / 72 % 4) || ']'),
            '/page/' || (n / 288 % 2), IIF(n / 3 % 6 = 2, 'agent-' || (n / 288 % 2), NULL), IIF(n / 3 % 6 = 2, '9999', NULL),
            IIF(n = 7, 'a needle', 'ordinary hay'), printf('%09d', n), printf('%09d', n)
        FROM numbers";
    store.write(move |connection, _| connection.execute(fill, params![items])).await.unwrap();
    (folder, store)
}

fn steps_of_each_read(store: &Store) -> Vec<(String, i32)> {
    let project = Filter { project: Some("app-1".into()), ..Filter::default() };
    let filters = [
        Filter::default(),
        project.clone(),
        Filter { within: Some(vec!["app-1".into(), "app-2".into()]), ..Filter::default() },
        Filter { status: Some(Status::Open), ..Filter::default() },
        Filter { status: Some(Status::Open), ..project.clone() },
        Filter { status: Some(Status::InProgress), ..project.clone() },
        Filter { route: Some("/page/1".into()), ..project.clone() },
        Filter { route: Some("/nowhere".into()), ..project.clone() },
        Filter { severity: Some(Severity::P3), item_type: Some(ItemType::Ui), ..project.clone() },
        Filter { assignee_agent: Some("agent-1".into()), ..Filter::default() },
        Filter { trusted: Some(false), ..project.clone() },
    ];
    let window = Window { offset: 0, limit: 10 };
    let measure = |name: String, read: &dyn Fn(&dyn Connection)| {
        STEPS.set(0);
        store
            .readers
            .read_here(|connection| {
                read(connection);
                Ok(())
            })
            .unwrap();
        (name, STEPS.get())
    };
    let mut steps: Vec<_> = (filters.iter())
        .map(|filter| {
            measure(format!("{filter:?}"), &|connection| drop(browse(connection, filter, window).unwrap()))
        })
        .collect();
    steps.extend([
        measure("stats".into(), &|connection| {
            drop(count_by_project(connection, &Filter::default()).unwrap())
        }),
        measure("search".into(), &|connection| {
            assert_eq!(search(connection, "needle", &project, window).unwrap().1, 1)
        }),
        measure("next".into(), &|connection| {
            drop(claims::find_next(connection, &store.context, "app-1", Some("codex"), &[]).unwrap())
        }),
    ]);
    steps
}

#[tokio::test]
async fn reads_take_no_more_steps_in_a_store_ten_times_the_size() {
    let (small, large) = (store_of(288 * 8).await, store_of(288 * 80).await);
    for ((read, few), (_, many)) in steps_of_each_read(&small.1).into_iter().zip(steps_of_each_read(&large.1))
    {
        assert!(few > 0 && many <= few + few / 5, "{read}: {few} steps, then {many}");
    }
}
