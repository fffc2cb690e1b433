//! Taking an answer in, from any place.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use loopback_core::{
    ask::{AnswerForm, Ask, MAX_FILE_BYTES, SentFile},
    attachment::Upload,
    input::Invalid,
    text::{one_line, quoted},
    vocabulary::Intent,
    workflow::Refusal,
};
use loopback_store::{Answering, Result, Store};

use crate::seal;

/// `files` are new ones, beside those that the form names or holds.
pub async fn answer(store: &Store, ticket: &str, form: AnswerForm, mut files: Vec<Upload>) -> Result<Ask> {
    let mut kept_files = Vec::new();
    for (index, sent) in form.attachments.into_iter().enumerate() {
        match sent {
            SentFile { data: None, id: Some(id), .. } => kept_files.push(id),
            sent => files.push(decoded(sent, &format!("attachments.{index}")).map_err(Refusal::from)?),
        }
    }
    let answering = Answering { answer: form.answer, kept_files, new_files: files, seal: seal::seal };
    store.answer_ask(seal::id_in(ticket.trim()).to_owned(), answering).await
}

fn decoded(SentFile { name, mime, data, .. }: SentFile, field: &str) -> Result<Upload, Invalid> {
    let data =
        data.ok_or_else(|| Invalid::field(field, "needs data in base64, or the id of a draft's file"))?;
    let encoded =
        data.rsplit_once(',').filter(|_| data.starts_with("data:")).map_or(&*data, |(_, rest)| rest);
    let bytes = (STANDARD_NO_PAD.decode(encoded.replace(['\r', '\n', '='], "")))
        .map_err(|error| Invalid::field(&format!("{field}.data"), format!("is not base64: {error}")))?;
    upload(name.as_deref().unwrap_or_default(), mime, bytes)
}

pub fn upload(name: &str, mime: Option<String>, bytes: Vec<u8>) -> Result<Upload, Invalid> {
    let name =
        one_line(name.rsplit(['/', '\\']).next().filter(|name| !name.is_empty()).unwrap_or("attachment"));
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Invalid::field(
            "attachments",
            format!("has {}, which is over the limit of 5 MB", quoted(&name)),
        ));
    }
    let mime = mime.filter(|mime| !mime.is_empty());
    let mime = mime.unwrap_or_else(|| mime_guess::from_path(&name).first_or_octet_stream().to_string());
    Ok(Upload { name, mime, intent: Intent::Reference, target: None, bytes })
}
