//! An answer as its asker gets it.

use base64::{Engine, engine::general_purpose::STANDARD};
use loopback_core::{
    ask::{Ask, AskFile, Draft},
    screenshot,
    vocabulary::{AskKind, AskState},
};
use loopback_store::{Error, Result, Store};
use serde_json::{Value, json};

pub struct Reply {
    pub kind: AskKind,
    pub state: AskState,
    pub given: Draft,
    pub files: Vec<ReplyFile>,
}

pub struct ReplyFile {
    file: AskFile,
    pub path: String,
    /// Nothing, for an answer so old that its files have been removed.
    bytes: Option<Vec<u8>>,
}

impl Reply {
    pub(crate) async fn read(ask: Ask, store: &Store) -> Result<Self> {
        let mut files = Vec::new();
        for file in ask.files.into_iter().filter(|_| ask.state == AskState::Answered) {
            let bytes = match store.read_ask_file(&ask.id, &file).await {
                Err(Error::NoAskFile(_)) => None,
                read => Some(read?),
            };
            files.push(ReplyFile {
                path: store.ask_file_path(&ask.id, &file).to_string_lossy().into_owned(),
                file,
                bytes,
            });
        }
        let given = ask.answer.map(|answer| answer.given).unwrap_or_default();
        Ok(Self { kind: ask.question.kind, state: ask.state, given, files })
    }

    pub fn is_answered(&self) -> bool {
        self.state == AskState::Answered
    }

    /// The result of the tool that asked. Past `room` bytes of files, the later ones come by path alone.
    ///
    /// The words come first, and then every path, because a client that cuts a long result keeps its start.
    pub fn result(&self, mut room: usize) -> Value {
        let action = if self.is_answered() { "submit" } else { "cancel" };
        let mut result = match self.kind {
            AskKind::Confirmation => json!({ "confirmed": self.is_answered() }),
            AskKind::Info => json!({ "acknowledged": self.is_answered() }),
            AskKind::Choice => {
                json!({ "action": action, "selections": self.given.selections.as_deref().unwrap_or_default() })
            }
            _ => json!({ "action": action, "value": self.given.value }),
        };
        if let Some(note) = &self.given.note {
            result["note"] = note.as_str().into();
        }
        if self.files.len() > 1 {
            result["paths"] = self.files.iter().map(|file| file.path.as_str()).collect();
        }
        let described = self.files.iter().map(|ReplyFile { file, path, bytes }| {
            let mut fields = json!({ "name": file.name, "type": file.mime, "size": file.size, "path": path });
            match bytes {
                Some(bytes) if bytes.len() <= room => {
                    room -= bytes.len();
                    fields["data"] = STANDARD.encode(bytes).into();
                }
                Some(_) => fields["hint"] = "Too large to show here: read it at its path.".into(),
                None => fields["hint"] = "This file is old, and has been removed.".into(),
            }
            fields
        });
        if !self.files.is_empty() {
            result["attachments"] = described.collect();
        }
        result
    }

    /// The sentence that tells a model where the files are, if there are any.
    pub fn paths_in_words(&self) -> Option<String> {
        let lines = self.files.iter().map(|file| format!("\n{}", file.path)).collect::<String>();
        (!lines.is_empty()).then(|| format!("The person attached these files, which are on disk at:{lines}"))
    }
}

impl ReplyFile {
    pub fn size(&self) -> usize {
        self.bytes.as_ref().map_or(0, Vec::len)
    }

    /// Its base64 and its media type, if it is a picture that models read.
    pub fn picture(&self) -> Option<(String, &'static str)> {
        let bytes = self.bytes.as_ref()?;
        screenshot::picture_type(bytes).map(|mime| (STANDARD.encode(bytes), mime))
    }
}
