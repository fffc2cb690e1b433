//! Whether reading costs more in a larger store.
//!
//! A store has the projects `app-0` to `app-2`, routes such as `/page/1`, and items that say "ordinary hay". One of
//! `app-1` says "an awl, a needle".

use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::{
    http::{Connection, get, tool},
    median, verdict,
};

/// Fewer than the open items of one project in the smallest store, which `next` uses up.
const ROUNDS: usize = 300;
const MOST_GROWTH: f64 = 1.5;

/// The stores are asked in turns: each is its number of items, and its hub's address. Gives the reads that failed.
pub async fn compare(stores: &[(u32, &str)]) -> Result<Vec<String>> {
    let mut failures = Vec::new();
    for (name, request, expected) in [
        ("Pins of a route", get("/feedback?view=pins&project=app-1&route=/page/1&limit=50"), "/page/1"),
        ("Open list", get("/feedback?project=app-1&status=open&limit=50"), "ordinary"),
        ("First dashboard page", get("/feedback?view=rows&limit=50"), "ordinary"),
        ("Stats", tool("get_stats", json!({})), "app-2"),
        ("Search for a rare word", get("/feedback?project=app-1&q=awl"), "needle"),
        // The worst case: in the index it comes right after "hay", whose entries a search for a prefix steps over.
        ("The same, after a word that every item has", get("/feedback?project=app-1&q=needle"), "needle"),
        ("next", tool("next_feedback", json!({ "project": "app-1", "agent": "bench" })), "in_progress"),
    ] {
        match measure(stores, &request, expected).await {
            Ok(figures) => println!("{name}: {figures}"),
            Err(error) => failures.push(format!("{name} was not measured: {:.200}", error.to_string())),
        }
    }
    Ok(failures)
}

async fn measure(stores: &[(u32, &str)], request: &str, expected: &str) -> Result<String> {
    let mut asked = Vec::new();
    for (_, address) in stores {
        asked.push((Connection::open(address).await?, Vec::new()));
    }
    for _ in 0..ROUNDS {
        for (connection, times) in &mut asked {
            let started = Instant::now();
            let answer = connection.send(request).await?;
            times.push(started.elapsed());
            ensure!(answer.contains(expected), "the answer lacks {expected:?}: {answer}");
        }
    }
    let times: Vec<_> = asked.into_iter().map(|(_, times)| median(times)).collect();
    let growths: Vec<f64> = times.iter().map(|time| time.div_duration_f64(times[0])).collect();
    let figures: Vec<String> = (stores.iter().zip(&times).zip(&growths))
        .map(|(((items, _), time), growth)| format!("{time:.2?} at {items} ({growth:.2})"))
        .collect();
    let holds = growths.iter().all(|growth| *growth <= MOST_GROWTH);
    Ok(format!("{}; at most {MOST_GROWTH}: {}", figures.join(", "), verdict(holds)))
}
