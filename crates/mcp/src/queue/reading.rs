//! Tools that change nothing.

use loopback_core::{
    listing::{Filter, Window},
    vocabulary::Role,
};
use loopback_store::Detail;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    answer::Outcome,
    tool::{Call, Operation},
    view::{self, Format},
};

#[derive(Deserialize, JsonSchema)]
pub struct List {
    #[serde(flatten)]
    filter: Filter,
    #[serde(default = "default_limit")]
    #[schemars(range(min = 1, max = 100))]
    limit: u64,
    #[serde(default)]
    offset: u64,
    /// json includes captured context, for as many items as fit
    #[serde(default)]
    response_format: Format,
}

fn default_limit() -> u64 {
    20
}

impl Operation for List {
    const NAME: &str = "loopback_list_feedback";
    const DESCRIPTION: &str = "List or search items, most severe first, then newest.";
    const IS_READ_ONLY: bool = true;
    const ROLE: Role = Role::Read;

    async fn run(self, call: Call) -> Outcome {
        let detail = if self.response_format == Format::Json { Detail::Whole } else { Detail::Brief };
        let page =
            call.store().list(self.filter, Window { offset: self.offset, limit: self.limit }, detail).await?;
        Ok(view::page(page, self.response_format))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Get {
    id: String,
    #[serde(default)]
    response_format: Format,
    /// Read only this field, uncut, such as comments or extra
    part: Option<String>,
    /// Where to go on in that field
    offset: Option<usize>,
}

impl Operation for Get {
    const NAME: &str = "loopback_get_feedback";
    const DESCRIPTION: &str =
        "Read one item: what failed and where, response bodies, steps, console, attachments and trail.";
    const IS_READ_ONLY: bool = true;
    const ROLE: Role = Role::Read;

    async fn run(self, call: Call) -> Outcome {
        let item = call.store().get(self.id).await?;
        match (self.part, self.offset) {
            (None, None | Some(0)) => {
                Ok(view::item(&item, self.response_format).with_screenshot(&item, call.store()).await)
            }
            (part, offset) => {
                Ok(view::part(&item, part.as_deref().unwrap_or_default(), offset.unwrap_or(0))?)
            }
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct GetStats {
    #[schemars(extend("x-trim" = true))]
    project: Option<String>,
}

impl Operation for GetStats {
    const NAME: &str = "loopback_get_stats";
    const DESCRIPTION: &str = "Count items by project and status. Also shows which projects exist.";
    const IS_READ_ONLY: bool = true;
    const ROLE: Role = Role::Read;

    async fn run(self, call: Call) -> Outcome {
        Ok(view::stats(call.store().stats(self.project.filter(|project| !project.is_empty())).await?))
    }
}
