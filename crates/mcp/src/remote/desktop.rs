//! A device's mouse and keyboard.

use loopback_core::text::{counted, quoted};
use loopback_desktop::{Click, Key, Type};
use loopback_remote::wire::Request;
use serde::de::IgnoredAny;
use serde_json::json;

use super::{answer, ask};
use crate::{
    answer::Outcome,
    tool::{Call, Operation, Reach},
};

impl Operation for Click {
    const NAME: &str = "remote_click";
    const DESCRIPTION: &str =
        "Click on the remote machine's screen, at a pixel of remote_screenshot's full-size picture.";
    const REACH: Reach = Reach::Machine;

    async fn run(self, call: Call) -> Outcome {
        perform(&call, format!("clicked at {}, {}", self.x, self.y), Request::Click(self)).await
    }
}

impl Operation for Type {
    const NAME: &str = "remote_type";
    const DESCRIPTION: &str = "Type text into whatever has the focus on the remote machine.";
    const REACH: Reach = Reach::Machine;

    async fn run(self, call: Call) -> Outcome {
        let done = format!("typed {}", counted(self.text.chars().count() as u64, "character"));
        perform(&call, done, Request::Type(self)).await
    }
}

impl Operation for Key {
    const NAME: &str = "remote_key";
    const DESCRIPTION: &str = "Press a key or a chord on the remote machine.";
    const REACH: Reach = Reach::Machine;

    async fn run(self, call: Call) -> Outcome {
        perform(&call, format!("pressed {}", quoted(&self.key)), Request::Key(self)).await
    }
}

async fn perform(call: &Call, done: String, request: Request) -> Outcome {
    let (host, IgnoredAny) = ask(call, request).await?;
    answer(format!("{host}: {done}."), json!({ "ok": true }))
}
