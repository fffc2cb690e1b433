//! The hub's figures, in Prometheus's text format. No caller can make a label's values grow without bound.

use std::{cmp::Reverse, collections::BTreeMap, fmt::Display, sync::Mutex, time::Duration};

use loopback_core::{listing::Stats, sync::lock, vocabulary::Status};

/// Anyone can file under any project's name. Past this many, projects are added up under the empty name.
const MAX_PROJECTS: usize = 100;

/// In seconds. The last is for calls that wait.
const BUCKETS: [f64; 9] = [0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 5.0, 30.0, 300.0];

#[derive(Default)]
pub struct Metrics(Mutex<BTreeMap<&'static str, Traffic>>);

/// One route's.
#[derive(Default)]
struct Traffic {
    answers: BTreeMap<(&'static str, u16), u64>,
    within: [u64; BUCKETS.len()],
    took: Duration,
}

#[derive(Default)]
pub struct Exposition(pub String);

impl Metrics {
    pub fn count(&self, route: &'static str, method: &'static str, status: u16, took: Duration) {
        let mut routes = lock(&self.0);
        let traffic = routes.entry(route).or_default();
        *traffic.answers.entry((method, status)).or_default() += 1;
        traffic.took += took;
        for (count, bound) in traffic.within.iter_mut().zip(BUCKETS) {
            *count += u64::from(took.as_secs_f64() <= bound);
        }
    }

    pub fn write_to(&self, text: &mut Exposition) {
        let routes = lock(&self.0);
        let name =
            text.family("loopback_http_requests_total", "counter", "Requests that this hub has answered.");
        for (route, traffic) in &*routes {
            for ((method, status), count) in &traffic.answers {
                text.sample(
                    name,
                    &[("route", route), ("method", method), ("status", &status.to_string())],
                    count,
                );
            }
        }
        let name =
            text.family("loopback_http_request_duration_seconds", "histogram", "Time until an answer began.");
        for (route, traffic) in &*routes {
            let total: u64 = traffic.answers.values().sum();
            let bounded = BUCKETS.iter().map(f64::to_string).zip(traffic.within);
            for (bound, count) in bounded.chain([("+Inf".into(), total)]) {
                text.sample(&format!("{name}_bucket"), &[("route", route), ("le", &bound)], count);
            }
            text.sample(&format!("{name}_sum"), &[("route", route)], traffic.took.as_secs_f64());
            text.sample(&format!("{name}_count"), &[("route", route)], total);
        }
    }
}

impl Exposition {
    pub fn gauge(&mut self, name: &str, help: &str, labels: &[(&str, &str)], value: impl Display) {
        self.family(name, "gauge", help);
        self.sample(name, labels, value);
    }

    pub fn queue(&mut self, Stats { mut projects, .. }: Stats) {
        // By what the team has taken on, so that strangers' reports cannot push a real project out.
        projects.sort_by_key(|stats| {
            let dismissed = stats.by_status.get(&Status::Wontfix).copied().unwrap_or(0);
            Reverse(stats.total - dismissed - stats.awaiting_acceptance.unwrap_or(0))
        });
        let (mut items, mut awaiting) = (BTreeMap::<_, u64>::new(), BTreeMap::<_, u64>::new());
        for (place, stats) in projects.iter().enumerate() {
            let project = if place < MAX_PROJECTS { stats.project.as_str() } else { "" };
            *awaiting.entry(project).or_default() += stats.awaiting_acceptance.unwrap_or(0);
            for status in Status::ALL {
                *items.entry((project, status)).or_default() += stats.by_status.get(status).unwrap_or(&0);
            }
        }
        let name = self.family("loopback_items", "gauge", "Items in the store.");
        for ((project, status), count) in items {
            self.sample(name, &[("project", project), ("status", status.as_str())], count);
        }
        let name = self.family(
            "loopback_items_awaiting_acceptance",
            "gauge",
            "Untrusted reports that wait for a person.",
        );
        for (project, count) in awaiting {
            self.sample(name, &[("project", project)], count);
        }
    }

    fn family<'a>(&mut self, name: &'a str, kind: &str, help: &str) -> &'a str {
        self.0 += &format!("# HELP {name} {help}\n# TYPE {name} {kind}\n");
        name
    }

    fn sample(&mut self, name: &str, labels: &[(&str, &str)], value: impl Display) {
        let escaped = |text: &str| text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
        let labels: Vec<String> =
            labels.iter().map(|(label, text)| format!("{label}=\"{}\"", escaped(text))).collect();
        let labels = if labels.is_empty() { String::new() } else { format!("{{{}}}", labels.join(",")) };
        self.0 += &format!("{name}{labels} {value}\n");
    }
}
