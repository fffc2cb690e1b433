//! Does one action, once its element can take it.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Runner, Stop};
use crate::{
    page::Point,
    plan::{Action, Deed},
};

/// An element gets as long as the reporter gave it, and this much more.
const PATIENCE: Duration = Duration::from_secs(3);
const MAX_PATIENCE: Duration = Duration::from_secs(12);
/// For one that the fix may well have taken away.
const BRIEF_PATIENCE: Duration = Duration::from_millis(300);

#[derive(Debug, Deserialize)]
pub struct Obstacle {
    pub obstacle: Hindrance,
    pub detail: Option<String>,
    point: Option<Point>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hindrance {
    Missing,
    Hidden,
    Covered,
    Moving,
    Disabled,
    NoOption,
    Unchanged,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Readiness {
    Hindered(Obstacle),
    Ready(Ready),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Ready {
    point: Option<Point>,
    /// Whether the field takes its value from a picker, and not from typing.
    is_picked: bool,
}

impl Runner<'_> {
    pub(super) async fn act(&mut self, index: usize, action: &Action, is_optional: bool) -> Result<(), Stop> {
        let patience = if is_optional { BRIEF_PATIENCE } else { (action.pause + PATIENCE).min(MAX_PATIENCE) };
        let has_symptoms_ahead = self.plan.symptoms.actions().any(|later| later >= index);
        // Once before the wait, so that an effect of hovering or focusing is this action's too.
        self.page.observed().begin(index, action.has_effects());
        match &action.step.deed {
            Deed::Navigate { url, how } => self.open(url, how).await?,
            Deed::Click { target, button, count, modifiers, checked } => {
                let point = match self.await_ready("aim", json!([target]), patience).await {
                    // The reporter may have pressed it in vain too, and that may be the bug.
                    Err(Stop::Obstacle(Obstacle { obstacle: Hindrance::Disabled, point, .. }))
                        if !action.has_effects() && !is_optional && !has_symptoms_ahead =>
                    {
                        point
                    }
                    ready => ready?.point,
                };
                let point = point.ok_or(Stop::Obstacle(Obstacle::missing()))?;
                self.page.click(point, *button, count.unwrap_or(1), modifiers).await?;
                // A box that no longer takes its tick would spare the app the very input that had failed.
                if checked.is_some() && has_symptoms_ahead {
                    self.await_ready("isChecked", json!([target, checked]), patience).await?;
                }
            }
            Deed::Fill { target, value, .. } => {
                let value = value.as_deref().unwrap_or_default();
                if self.await_ready("prepareToType", json!([target]), patience).await?.is_picked {
                    self.await_ready("enter", json!([target, value]), patience).await?;
                } else {
                    self.page.type_text(value).await?;
                    if has_symptoms_ahead && !action.has_effects() {
                        self.await_ready("holds", json!([target, value]), patience).await?;
                    }
                }
            }
            Deed::Select { target, options } => {
                self.await_ready("enter", json!([target, options]), patience).await?;
            }
            Deed::Key { target, key, modifiers } => {
                self.await_ready("focus", json!([target]), patience).await?;
                self.page.press(key.as_deref().unwrap_or_default(), modifiers).await?;
            }
            Deed::Upload { .. } | Deed::Submit { .. } | Deed::Unknown => {
                return Err(Stop::Unrepeatable(action.impediment().unwrap_or_default()));
            }
        }
        self.page.observed().begin(index, action.has_effects());
        Ok(())
    }

    async fn await_ready(&self, function: &str, arguments: Value, patience: Duration) -> Result<Ready, Stop> {
        let deadline = Instant::now() + patience;
        loop {
            let obstacle = match self.page.probe(function, arguments.clone()).await? {
                Some(Readiness::Ready(ready)) => return Ok(ready),
                Some(Readiness::Hindered(obstacle)) => obstacle,
                None => Obstacle::missing(),
            };
            if Instant::now() >= deadline {
                return Err(Stop::Obstacle(obstacle));
            }
            if let Some(point) = obstacle.point {
                self.page.hover(point).await?;
            }
            self.activity().await?;
        }
    }
}

impl Obstacle {
    fn missing() -> Self {
        Self { obstacle: Hindrance::Missing, detail: None, point: None }
    }

    /// Completes "Its element …".
    pub fn in_words(&self) -> String {
        let detail = loopback_core::text::quoted(self.detail.as_deref().unwrap_or_default());
        match self.obstacle {
            Hindrance::Missing => "is gone".into(),
            Hindrance::Hidden => "is hidden".into(),
            Hindrance::Covered => format!("is covered by {detail}"),
            Hindrance::Moving => "never stands still".into(),
            Hindrance::Disabled => "is disabled".into(),
            Hindrance::Unchanged => "does not take the reporter's input".into(),
            Hindrance::NoOption => format!("has no option {detail}"),
        }
    }
}
