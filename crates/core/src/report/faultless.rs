//! Whether a report that serde read straight from its text is the one that the checker would give.
//!
//! The checker needs the text as a `Value` first, which costs a tenth of a filing. A test holds this to the schema.

use super::*;
use crate::json;

impl Report {
    /// False if anything might be trimmed, cut or refused. Lengths are taken in bytes, which errs on that side.
    pub fn is_faultless(&self) -> bool {
        let fits = |text: &Option<String>, limit| text.as_ref().is_none_or(|text| text.len() <= limit);
        let all_fit = |texts: &[String], limit| texts.iter().all(|text| text.len() <= limit);
        let is_name = |text: &str, least, most| {
            text.len() <= most && text.trim() == text && text.chars().count() >= least
        };
        is_name(&self.project, 1, MAX_PROJECT)
            && is_name(&self.title, MIN_TITLE, MAX_TITLE)
            && self.fingerprint.as_ref().is_none_or(|text| is_name(text, 0, MAX_FINGERPRINT))
            && self.body.len() <= MAX_BODY
            && fits(&self.route, MAX_ROUTE)
            && fits(&self.url, MAX_URL)
            && fits(&self.dom_selector, MAX_SELECTOR)
            && fits(&self.screenshot_path, MAX_PATH)
            && fits(&self.replay_url, MAX_URL)
            && self.console.len() <= MAX_CONSOLE_LINES
            && all_fit(&self.console, MAX_CONSOLE_LINE)
            && self.repro_steps.len() <= MAX_STEPS
            && all_fit(&self.repro_steps, MAX_STEP)
            && self.network.len() <= MAX_REQUESTS
            && self.network.iter().all(|entry| entry.url.len() <= MAX_URL && fits(&entry.method, MAX_METHOD))
            && self.extra.values().all(|value| json::depth(value) < json::MAX_DEPTH)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::schema;

    /// Values at each limit that the schema names, and on both sides of it. The first is ordinary.
    fn around_limits(schema: &Value) -> Vec<Value> {
        let near = |keyword: &str| {
            let limit = schema[keyword].as_u64().map(|limit| limit as usize);
            limit.into_iter().flat_map(|limit| [limit - 1, limit, limit + 1])
        };
        if let Some(words) = schema["enum"].as_array() {
            let as_a_key = json!({ words[0].as_str().unwrap(): null });
            return words.iter().cloned().chain([as_a_key]).collect();
        }
        match (schema["type"].as_str().unwrap(), schema["properties"].as_object()) {
            ("string", _) => {
                let lengths = near("minLength").chain(near("maxLength"));
                let texts = lengths.flat_map(|length| ["a", "é"].map(|letter| letter.repeat(length)));
                ["word", "", " word", "word\u{a0}"]
                    .map(String::from)
                    .into_iter()
                    .chain(texts)
                    .map(Value::from)
                    .collect()
            }
            ("number", _) => vec![json!(200), json!(-1), json!(0.5), json!(1e300), json!(u64::MAX)],
            ("array", _) => {
                let entries = around_limits(&schema["items"]);
                let long = near("maxItems").map(|length| json!(vec![&entries[0]; length]));
                entries.iter().map(|entry| json!([entry])).chain(long).collect()
            }
            ("object", None) => {
                let nested = |depth| (0..depth).fold(json!(0), |inner, _| json!({ "in": inner }));
                [1, json::MAX_DEPTH, json::MAX_DEPTH + 1].map(nested).into()
            }
            ("object", Some(fields)) => {
                let ordinary: Map<_, _> = fields
                    .iter()
                    .map(|(name, field)| (name.clone(), around_limits(field).remove(0)))
                    .collect();
                let mut objects = Vec::new();
                for (name, field) in fields {
                    for value in around_limits(field).into_iter().chain([Value::Null]) {
                        let mut object = ordinary.clone();
                        object[name] = value;
                        objects.push(object.into());
                    }
                }
                objects
            }
            (other, _) => panic!("this test has no values of the type {other}"),
        }
    }

    #[test]
    fn a_faultless_report_is_one_that_the_checker_leaves_as_it_is() {
        let mut faultless = 0;
        for sent in around_limits(&schema::of_input::<Report>()) {
            let Ok(direct) = Report::deserialize(&sent) else { continue };
            let is_left_alone = Report::read_generously(sent.clone()).is_ok_and(|checked| checked == direct);
            let is_counted_in_bytes = sent.to_string().contains('é');
            assert!(
                direct.is_faultless() == is_left_alone || (is_left_alone && is_counted_in_bytes),
                "{sent}"
            );
            faultless += usize::from(direct.is_faultless());
        }
        assert!(faultless > 100, "{faultless}");
    }
}
