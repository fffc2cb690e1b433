//! A run's state: YAML front matter, and then the prompt.

use std::time::Duration;

use loopback_core::{text::with_line_feeds, time::Timestamp};
use loopback_setup::Client;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use serde_yaml_ng::{Mapping, Value};

use crate::{Agent, Budget, Spent, events::is_session_id, parse_duration, promise};

const FENCE: &str = "---";

/// The first seven fields and `stop_reason` are those of the Codex skill `/loopback`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub active: bool,
    /// The round that was reached, from 1.
    pub iteration: u32,
    /// 0 is no limit.
    pub max_iterations: u32,
    pub completion_promise: Option<String>,
    pub reuse_session: bool,
    pub session_id: Option<String>,
    pub started_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop_reason: Option<String>,
    /// A round that has not ended is done again on `--resume`.
    pub iteration_ended: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub agent_args: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub allow_infinite: bool,
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "write_time",
        deserialize_with = "read_time"
    )]
    pub max_time: Option<Duration>,
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "write_time",
        deserialize_with = "read_time"
    )]
    pub round_timeout: Option<Duration>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tokens: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_cost: Option<f64>,
    pub spent: Spent,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
    #[serde(skip)]
    pub prompt: String,
    /// Fields that somebody else put there.
    #[serde(skip)]
    others: Mapping,
}

impl Default for State {
    fn default() -> Self {
        Self {
            active: true,
            iteration: 1,
            max_iterations: 0,
            completion_promise: None,
            reuse_session: true,
            session_id: None,
            started_at: Timestamp::now().to_string(),
            stop_reason: None,
            iteration_ended: false,
            agent: None,
            command: None,
            agent_args: Vec::new(),
            checks: Vec::new(),
            allow_infinite: false,
            max_time: None,
            round_timeout: None,
            max_tokens: None,
            max_cost: None,
            spent: Spent::default(),
            feedback: None,
            prompt: String::new(),
            others: Mapping::new(),
        }
    }
}

impl State {
    pub fn set_promise(&mut self, typed: &str) {
        self.completion_promise = promise::bare(typed);
    }

    /// They are kept, and do nothing. One may be a slip for a limit or a check.
    pub fn unknown_fields(&self) -> Vec<&str> {
        self.others.keys().filter_map(Value::as_str).collect()
    }

    pub fn rounds_done(&self) -> u32 {
        self.iteration.saturating_sub((!self.iteration_ended).into())
    }

    pub fn has_stop_condition(&self) -> bool {
        self.completion_promise.is_some() || !self.checks.is_empty() || self.budget().is_bounded()
    }

    pub fn budget(&self) -> Budget {
        Budget {
            rounds: Some(self.max_iterations),
            time: self.max_time,
            round_time: self.round_timeout,
            tokens: self.max_tokens,
            cost: self.max_cost,
            allows_stall: self.allow_infinite,
            excuses_waiting: false,
        }
        .without_zeros()
    }

    /// Settles which agent runs, if the state names none.
    pub fn choose_agent(&mut self) -> Agent {
        let client = self.agent.as_ref().and_then(|word| word.parse().ok());
        let agent = Agent::choose(client, self.command.clone(), self.agent_args.clone());
        self.agent = agent.client.map(|client| client.word().into());
        Agent { reuses_session: self.reuse_session, ..agent }
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let text = with_line_feeds(text);
        let mut lines = text.trim_start().split_inclusive('\n');
        if lines.next().map(str::trim_end) != Some(FENCE) {
            return Err("it does not start with a line of three dashes".into());
        }
        let length = lines.clone().position(|line| line.trim_end() == FENCE);
        let length = length.ok_or("no second line of three dashes ends its settings")?;
        // The empty line keeps the numbers in the parser's messages true.
        let settings: String = ["\n"].into_iter().chain(lines.by_ref().take(length)).collect();
        let hint = "It is YAML: put quotes around a text that holds a colon, and none around a number";
        let mut state: Self =
            serde_yaml_ng::from_str(&settings).map_err(|error| format!("{error}. {hint}"))?;
        state.others = serde_yaml_ng::from_str(&settings).map_err(|error| error.to_string())?;
        for name in state.fields()?.keys() {
            state.others.shift_remove(name);
        }
        // Ours again, but left out of `fields` while they are empty.
        state.others.retain(|_, value| !is_empty(value));
        state.prompt = lines.skip(1).collect::<String>().trim().to_owned();
        state.completion_promise = state.completion_promise.as_deref().and_then(promise::bare);
        state.session_id.take_if(|id| !is_session_id(id));
        state.iteration = state.iteration.max(1);
        if let Some(Err(reason)) = state.agent.as_deref().map(str::parse::<Client>) {
            return Err(format!("agent: {reason}"));
        }
        Ok(state)
    }

    pub(super) fn render(&self) -> Result<String, String> {
        let mut fields = self.fields()?;
        fields.extend(self.others.clone());
        let settings = serde_yaml_ng::to_string(&fields).map_err(|error| error.to_string())?;
        Ok(format!("{FENCE}\n{settings}{FENCE}\n\n{}\n", self.prompt))
    }

    fn fields(&self) -> Result<Mapping, String> {
        serde_yaml_ng::to_value(self).and_then(serde_yaml_ng::from_value).map_err(|error| error.to_string())
    }
}

fn is_empty(value: &Value) -> bool {
    matches!(value, Value::Null | Value::Bool(false)) || value.as_sequence().is_some_and(Vec::is_empty)
}

fn write_time<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|time| humantime::format_duration(time).to_string()).serialize(serializer)
}

fn read_time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    let typed = Option::<String>::deserialize(deserializer)?;
    typed.map(|typed| parse_duration(&typed).map_err(D::Error::custom)).transpose()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const TEXT: &str = "(---|\n|: |#|\"|'| |null|é|[a-z]){1,12}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

        #[test]
        fn any_text_comes_back(prompt in TEXT, promise in TEXT, other in TEXT) {
            let mut state = State { prompt: prompt.trim().into(), checks: vec![other.clone()], feedback: Some(other), ..State::default() };
            state.set_promise(&promise);
            let read = State::parse(&state.render().unwrap()).unwrap();
            prop_assert_eq!(
                (read.prompt, read.completion_promise, read.checks, read.feedback),
                (state.prompt, state.completion_promise, state.checks, state.feedback)
            );
        }
    }
}
