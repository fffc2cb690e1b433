//! What an agent's output says of its round. Only events of the client itself count, never what a tool printed.

mod claude;
mod codex;
#[cfg(test)]
mod fuzz;
mod gemini;

use loopback_core::{json, text::cut};
use loopback_process::Tail;
use loopback_setup::Client;
use serde_json::Value;

/// A longer line is a tool's output. It is logged, and not read.
const LONGEST_LINE: usize = 4 * 1024 * 1024;
const LONGEST_ACTIVITY: usize = 200;

pub struct Transcript {
    client: Option<Client>,
    line: Vec<u8>,
    is_line_too_long: bool,
    reply: Tail,
    pub session: Option<String>,
    pub tokens: Option<Count>,
    /// Since the conversation began.
    pub cost: Option<f64>,
    pub failure: Option<Failure>,
    /// Whether the client has said that the round is over.
    pub has_ended: bool,
    /// When the limit that refused it lifts, in seconds since 1970.
    pub resets_at: Option<u64>,
    /// The latest thing that the agent did, until somebody takes it.
    pub activity: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Count {
    OfRound(u64),
    OfSession(u64),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub message: String,
    pub is_rate_limit: bool,
}

impl Transcript {
    pub fn new(client: Option<Client>) -> Self {
        Self {
            client,
            line: Vec::new(),
            is_line_too_long: false,
            reply: Tail::new(LONGEST_LINE),
            session: None,
            tokens: None,
            cost: None,
            failure: None,
            has_ended: false,
            resets_at: None,
            activity: None,
        }
    }

    /// Takes standard output in pieces of any size.
    pub fn feed(&mut self, chunk: &[u8]) {
        if self.client.is_none() {
            self.reply.push(chunk);
            let end = &chunk[chunk.len().saturating_sub(4 * LONGEST_ACTIVITY)..];
            return self.did("", String::from_utf8_lossy(end).trim_end().lines().last().unwrap_or_default());
        }
        for piece in chunk.split_inclusive(|byte| *byte == b'\n') {
            self.is_line_too_long |= self.line.len() + piece.len() > LONGEST_LINE;
            if !self.is_line_too_long {
                self.line.extend(piece);
            }
            if piece.ends_with(b"\n") {
                self.end_line();
            }
        }
    }

    /// Also for a last line that has no end.
    pub fn end_line(&mut self) {
        let event = if self.is_line_too_long { None } else { json::parse(&self.line).ok() };
        match (event, self.client) {
            (Some(event), Some(Client::Claude)) => claude::read(&event, self),
            (Some(event), Some(Client::Codex)) => codex::read(&event, self),
            (Some(event), Some(Client::Gemini)) => gemini::read(&event, self),
            _ => {}
        }
        self.line.clear();
        self.is_line_too_long = false;
    }

    pub fn reply(&self) -> String {
        self.reply.text()
    }

    fn begin_reply(&mut self, text: &str) {
        self.reply = Tail::new(LONGEST_LINE);
        self.reply.push(text.as_bytes());
    }

    fn did(&mut self, verb: &str, object: &str) {
        let [verb, object] = [verb, object]
            .map(|words| cut(words.trim_start().lines().next().unwrap_or_default(), LONGEST_ACTIVITY));
        let activity = format!("{verb} {object}").trim().to_owned();
        self.activity = (!activity.is_empty()).then_some(activity).or(self.activity.take());
    }

    fn used_tool(&mut self, name: &Value, input: &Value) {
        let subject = ["command", "file_path", "path", "pattern", "url", "query"];
        self.did(text(name), subject.iter().find_map(|key| input[key].as_str()).unwrap_or_default());
    }

    /// It goes on a command line, so it must not look like an option.
    fn note_session(&mut self, id: &Value) {
        if let Some(id) = id.as_str().filter(|id| is_session_id(id)) {
            self.session = Some(id.to_owned());
        }
    }

    /// For the message of a client's error event, which is all that Codex and Gemini CLI give.
    fn failed(&mut self, message: &str) {
        let lower = message.to_lowercase();
        let signs = [
            "too many requests",
            "rate limit",
            "rate_limit",
            "usage limit",
            "resource_exhausted",
            "exhausted your",
        ];
        let is_rate_limit = signs.iter().any(|sign| lower.contains(sign))
            || lower
                .split(|letter: char| !letter.is_alphanumeric() && letter != '-')
                .any(|word| word == "429");
        self.failure = Some(Failure { message: message.to_owned(), is_rate_limit });
    }
}

pub fn is_session_id(id: &str) -> bool {
    loopback_core::id::is_well_formed(id) && !id.starts_with('-')
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn sum(counts: &Value, names: &[&str]) -> u64 {
    names.iter().filter_map(|name| counts[name].as_u64()).fold(0, u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVENTS: &str = concat!(
        "warning: not an event\n",
        r#"{"type":"init","session_id":"abc-1"}"#,
        "\r\n",
        r#"{"type":"message","role":"assistant","content":"é <prom","delta":true}"#,
        "\n",
        r#"{"type":"message","role":"assistant","content":"ise>","delta":true}"#,
        "\n",
        r#"{"type":"result","status":"success","stats":{"total_tokens":7}}"#,
    );

    #[test]
    fn a_tool_s_name_is_cut_to_one_short_line() {
        let mut transcript = Transcript::new(Some(Client::Gemini));
        transcript.used_tool(&format!("{}\nmore", "a".repeat(1_000)).into(), &Value::Null);
        assert_eq!(transcript.activity.unwrap().chars().count(), LONGEST_ACTIVITY);
    }

    #[test]
    fn an_endless_line_is_passed_over() {
        let mut transcript = Transcript::new(Some(Client::Gemini));
        (0..100).for_each(|_| transcript.feed(&[b'x'; 65_536]));
        assert!(transcript.line.len() <= LONGEST_LINE);
        transcript.feed(format!("\n{EVENTS}\n").as_bytes());
        assert!(transcript.has_ended);
    }
}
