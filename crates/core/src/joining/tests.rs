use serde_json::json;

use super::*;

const TRACE: &str = "4bf92f3577b34da6a3ce929d0e0e4736";

fn at(seconds: i64) -> Timestamp {
    Timestamp::from_millis(1_800_000_000_000 + seconds * 1000)
}

/// Those of a report that was filed at second 0.
fn leads_of(extra: Value) -> Vec<Lead> {
    let report = json!({ "project": "shop", "type": "ui", "title": "Broken", "extra": extra });
    leads(&Report::read_generously(report).unwrap(), &at(0))
}

fn sighting(item: &str, path: &str, seconds: i64, trace: Option<&str>) -> Sighting {
    let served = Served {
        trace_id: trace.map(Into::into),
        is_trace_continued: trace.is_some(),
        method: Some("POST".into()),
        path: path_of(path),
    };
    Sighting { event_key: format!("{item}{seconds}"), item_id: item.into(), happened_at: at(seconds), served }
}

fn fits(leads: &[Lead], sighting: &Sighting) -> Vec<Option<Fit>> {
    leads.iter().map(|lead| lead.consider(sighting, leads).map(|found| found.fit)).collect()
}

#[test]
fn paths_match_through_proxies_and_patterns() {
    for (asked, handled, fit) in [
        ("https://shop.test/api/pay/?a=1", "http://10.0.0.2:3000/api/pay", Some(Fit::SamePath)),
        ("/caf%C3%A9", "/café", Some(Fit::SamePath)),
        ("/api/pay", "/pay", Some(Fit::LikePath)),
        ("/pay", "/v2/pay", Some(Fit::LikePath)),
        ("/api/orders/7", "/orders/:id", Some(Fit::LikePath)),
        ("/orders/7/pay", "/orders/<int:id>/pay", Some(Fit::LikePath)),
        ("/orders/7", "/orders/{id}", Some(Fit::LikePath)),
        ("/orders/7", "/orders/8", None),
        ("/orders/7", "/7", None),
        ("/api/repay", "/pay", None),
        ("/api/pay", "/", None),
        ("/api/pay", "/*", None),
    ] {
        assert_eq!(
            paths::fit(&path_of(asked).unwrap(), &path_of(handled).unwrap()),
            fit,
            "{asked} {handled}"
        );
    }
}

#[test]
fn a_wrong_clock_or_a_late_report_still_finds_its_moment() {
    let request = json!({ "url": "/pay", "method": "post", "status": 500, "at": at(-3630), "ms": 40 });
    let leads = leads_of(json!({ "reported_at": at(-3600), "failed_responses": [request] }));
    for (seconds, fit) in [(-3630, Some(Fit::SamePath)), (-30, Some(Fit::SamePath)), (-60, None), (0, None)] {
        assert_eq!(fits(&leads, &sighting("a", "/pay", seconds, None)), [fit], "{seconds}");
    }
}

#[test]
fn a_trace_that_spans_a_page_goes_to_the_request_that_threw() {
    let failed =
        |url, trace| json!({ "url": url, "method": "POST", "status": 500, "at": at(-9), "trace_id": trace });
    let parent = format!("00-{TRACE}-00f067aa0ba902b7-01");
    let leads = leads_of(json!({ "failed_responses": [failed("/cart", TRACE), failed("/pay", &parent)] }));
    assert_eq!(fits(&leads, &sighting("a", "/pay", -900, Some(TRACE))), [Some(Fit::TraceAndPath), None]);
    assert_eq!(fits(&leads, &sighting("a", "/internal", -9, Some(TRACE))), [Some(Fit::Trace); 2]);
    assert_eq!(fits(&leads, &sighting("a", "/internal", -200, Some(TRACE))), [None; 2]);
    assert_eq!(fits(&leads, &sighting("a", "/pay", -9, Some(&"1".repeat(32)))), [None; 2]);
}

#[test]
fn two_exceptions_that_fit_alike_are_ambiguous_until_a_better_one_comes() {
    let request = json!({ "url": "/api/pay", "method": "POST", "status": 500, "trace_id": TRACE });
    let leads = leads_of(json!({ "failed_responses": [request] }));
    let offer = |item, seconds, trace| {
        leads[0].consider(&sighting(item, "/api/pay", seconds, trace), &leads).unwrap()
    };
    assert!(!offer("a", -9, None).against(offer("a", -3, None)).is_ambiguous);
    let torn = offer("a", -9, None).against(offer("b", -3, None)).against(offer("b", -1, None));
    assert!(torn.is_ambiguous);
    assert_eq!(torn.against(offer("c", -20, Some(TRACE))), offer("c", -20, Some(TRACE)));
}
