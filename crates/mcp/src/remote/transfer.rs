//! The tools that bring a file or a picture to this machine, and attach it to an item.

use base64::{Engine, engine::general_purpose::STANDARD};
use loopback_core::{
    attachment::{MAX_ATTACHMENT_BYTES, Upload},
    screenshot::picture_type,
    text::{counted, one_line, quoted},
    vocabulary::Intent,
    workflow::{Change, Name},
};
use loopback_remote::{Fault, Fingerprint, operator::Saved, wire::Dimensions};
use loopback_store::Error;
use rmcp::model::ContentBlock;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::on_host;
use crate::{
    answer::{Answer, MAX_IMAGE_BYTES, Outcome},
    tool::{Call, Operation, Reach},
};

#[derive(Deserialize, JsonSchema)]
pub struct Download {
    path: String,
    /// Also attach it to this item
    feedback_id: Option<String>,
}

impl Operation for Download {
    const NAME: &str = "remote_download";
    const DESCRIPTION: &str =
        "Copy a file of any size from the remote machine to this one. Gives its local path.";
    const REACH: Reach = Reach::Bridge;

    async fn run(self, call: Call) -> Outcome {
        let item = existing_item(&call, self.feedback_id).await?;
        let (host, saved) =
            on_host(&call, async |operator, host, cancel| operator.download(host, &self.path, cancel).await)
                .await?;
        let size = counted(saved.digest.size, "byte");
        let text =
            format!("{host}: saved {} ({size}, hash checked) as {}", quoted(&self.path), shown(&saved));
        let structured = json!({ "path": saved.path.to_string_lossy(), "size": saved.digest.size, "sha256": saved.digest.sha256 });
        Ok(attached(&call, item, &host, &saved, text, structured).await)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Screenshot {
    #[serde(flatten)]
    screenshot: loopback_desktop::Screenshot,
    /// Also attach it to this item
    feedback_id: Option<String>,
}

impl Operation for Screenshot {
    const NAME: &str = "remote_screenshot";
    const DESCRIPTION: &str =
        "See the remote machine's screen. The picture is also saved here, at the path given.";
    const REACH: Reach = Reach::Bridge;

    async fn run(self, call: Call) -> Outcome {
        let (item, format) = (existing_item(&call, self.feedback_id).await?, self.screenshot.format);
        let taken = on_host(&call, async |operator, host, cancel| {
            operator.screenshot(host, self.screenshot, cancel).await
        });
        let (host, (saved, Dimensions { width, height })) = taken.await?;
        let mut text =
            format!("{host}: the screen is {width} by {height} pixels. It is saved as {}", shown(&saved));
        let mut structured = json!({
            "path": saved.path.to_string_lossy(), "width": width, "height": height, "format": format, "size": saved.digest.size,
        });
        let mut image = None;
        if saved.digest.size <= MAX_IMAGE_BYTES {
            let bytes = read(&saved).await?;
            image = picture_type(&bytes).map(|mime| ContentBlock::image(STANDARD.encode(&bytes), mime));
        } else {
            let note = "It is too large to show here: open that file, or ask for the format jpeg.";
            text += &format!("\n{note}");
            structured["note"] = note.into();
        }
        Ok(Answer {
            further: image.into_iter().collect(),
            ..attached(&call, item, &host, &saved, text, structured).await
        })
    }
}

/// Looked up first, so that a slip in the id costs no transfer.
async fn existing_item(call: &Call, id: Option<String>) -> Result<Option<String>, Fault> {
    let Some(id) = id.map(|id| id.trim().to_owned()).filter(|id| !id.is_empty()) else { return Ok(None) };
    match call.store().brief(id).await {
        Ok(item) => Ok(Some(item.id)),
        Err(missing @ Error::NoItem(_)) => {
            Err(Fault::new("ENOENT", format!("{missing} in {}", call.store().location())))
        }
        Err(error) => Err(Fault::new("EIO", error.to_string())),
    }
}

/// The file is here whatever becomes of the attachment, so a failure of that is a remark.
async fn attached(
    call: &Call,
    item: Option<String>,
    host: &Fingerprint,
    saved: &Saved,
    text: String,
    mut structured: Value,
) -> Answer {
    let Some(id) = item else { return Answer::new(text, structured) };
    structured["feedback_id"] = id.as_str().into();
    let remark = match attach(call, id.clone(), host, saved).await {
        Ok(attachment) => {
            structured["attachment_id"] = attachment.into();
            format!("It is attached to {id}.")
        }
        Err(reason) => {
            let remark = format!("It is not attached to {id}: {reason}.");
            structured["not_attached"] = reason.into();
            remark
        }
    };
    Answer::new(format!("{text}\n{remark}"), structured)
}

async fn attach(call: &Call, id: String, host: &Fingerprint, saved: &Saved) -> Result<String, String> {
    let actor = call.actor(Name(call.agent()));
    if saved.digest.size > MAX_ATTACHMENT_BYTES as u64 {
        let size = counted(saved.digest.size, "byte");
        let comment =
            format!("Downloaded {size} from {host} to {} (SHA-256 {}).", shown(saved), saved.digest.sha256);
        call.store().change(id, actor, Change::Comment(comment)).await.map_err(|error| error.to_string())?;
        return Err(format!(
            "an attachment takes at most {} MB, so a comment gives its path",
            MAX_ATTACHMENT_BYTES >> 20
        ));
    }
    let upload = Upload {
        name: format!("{host}-{}", saved.path.file_name().unwrap_or_default().to_string_lossy()),
        mime: mime_guess::from_path(&saved.path).first_or_octet_stream().to_string(),
        intent: Intent::Reference,
        target: None,
        bytes: read(saved).await.map_err(|fault| fault.message)?,
    };
    call.store()
        .attach(id, actor, upload)
        .await
        .map(|(attachment, _)| attachment)
        .map_err(|error| error.to_string())
}

async fn read(saved: &Saved) -> Result<Vec<u8>, Fault> {
    tokio::fs::read(&saved.path).await.map_err(|error| Fault::io(&error, &shown(saved)))
}

fn shown(saved: &Saved) -> String {
    one_line(&saved.path.to_string_lossy())
}
