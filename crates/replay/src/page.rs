//! One tab, in a browser context of its own, with the probe in it and an observer on it.

mod bodies;
mod input;
mod observed;
mod observer;

use std::sync::{Arc, Mutex, MutexGuard};

use base64::{Engine, engine::general_purpose::STANDARD};
use loopback_core::{replaying::USER_AGENT_MARK, sync::lock};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use self::observer::Observer;
pub use self::{
    bodies::Tone,
    input::Point,
    observed::{CAUSE_WINDOW, Exchange, HANGING, Kind, MAX_EXCHANGES, Observed, State},
};
use crate::{
    StorageState,
    browser::{Browser, Connection, Fault},
    pattern,
    plan::{Plan, Preferences, Weight},
};

/// Built from `web/probe` by `cargo xtask codegen`.
const PROBE: &str = include_str!("../assets/probe.js");
const BINDING: &str = "__loopbackReplay";
const PICTURE_QUALITY: u8 = 85;

pub struct Page {
    browser: Connection,
    tab: Connection,
    context: Value,
    observed: Arc<Mutex<Observed>>,
    observer: JoinHandle<()>,
    /// The script that fills local storage, until the first page has run it.
    seeding: Option<Value>,
}

impl Page {
    pub async fn open(
        browser: &Browser,
        plan: Arc<Plan>,
        state: Option<&StorageState>,
    ) -> Result<Self, Fault> {
        let (user_agent, browser) = (&browser.user_agent, browser.connection.clone());
        let events = browser.subscribe();
        // Its cookies and storage stay in memory, so that a crash leaves no sign-in on the disk.
        let context =
            browser.call("Target.createBrowserContext", json!({})).await?["browserContextId"].take();
        let blank = json!({ "url": "about:blank", "browserContextId": context });
        let target = browser.call("Target.createTarget", blank).await?["targetId"].take();
        let tab = browser.attach(&target).await?;

        let (width, height) = plan.viewport;
        // Only the debugger sees an error that is caught.
        let watches_throws = plan.symptoms.errors.iter().any(|error| error.weight > Weight::Incidental);
        let Preferences { color_scheme, locale, time_zone } = &plan.preferences;
        let locale = locale.as_ref().filter(|locale| pattern!(r"^[\w-]{2,35}$").is_in(locale));
        let identity = json!({ "userAgent": format!("{user_agent} {USER_AGENT_MARK}"), "acceptLanguage": locale.map_or("", String::as_str) });
        let scheme = json!({ "features": [{ "name": "prefers-color-scheme", "value": color_scheme }] });
        // The browser refuses what it does not know, and keeps its own.
        let _ = tokio::join!(
            tab.call("Emulation.setEmulatedMedia", scheme),
            tab.call("Emulation.setLocaleOverride", json!({ "locale": locale })),
            tab.call("Emulation.setTimezoneOverride", json!({ "timezoneId": time_zone })),
        );
        let observed = Arc::<Mutex<Observed>>::default();
        let observer = Observer {
            browser: browser.clone(),
            tab: tab.clone(),
            frame: target,
            plan,
            observed: Arc::clone(&observed),
        };
        let observer = tokio::spawn(observer.run(events));
        let mut page = Self { browser, tab, context, observed, observer, seeding: None };

        let answers = ["Document", "Fetch", "XHR"]
            .map(|kind| json!({ "resourceType": kind, "requestStage": "Response" }));
        let (browser, tab) = (&page.browser, &page.tab);
        tokio::try_join!(
            // On the browser, so that new windows are held too.
            browser.call("Fetch.enable", json!({ "patterns": [{ "resourceType": "Document" }] })),
            browser.call(
                "Browser.setDownloadBehavior",
                json!({ "behavior": "deny", "browserContextId": page.context })
            ),
            tab.call("Page.enable", json!({})),
            tab.call("Runtime.enable", json!({})),
            tab.call("Network.enable", json!({ "maxPostDataSize": 65_536 })),
            tab.call("Fetch.enable", json!({ "patterns": answers })),
            tab.call("Runtime.addBinding", json!({ "name": BINDING })),
            tab.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": PROBE })),
            tab.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })),
            tab.call("Emulation.setUserAgentOverride", identity),
            tab.call(
                "Emulation.setDeviceMetricsOverride",
                json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false })
            ),
        )?;
        if watches_throws {
            tab.call("Debugger.enable", json!({})).await?;
            tab.call("Debugger.setPauseOnExceptions", json!({ "state": "all" })).await?;
        }
        if let Some(state) = state {
            let cookies = json!({ "cookies": state.cookies_for_browser(), "browserContextId": page.context });
            browser.call("Storage.setCookies", cookies).await?;
            let script = json!({ "source": state.seeding_script() });
            page.seeding = Some(tab.call("Page.addScriptToEvaluateOnNewDocument", script).await?);
        }
        Ok(page)
    }

    pub fn observed(&self) -> MutexGuard<'_, Observed> {
        lock(&self.observed)
    }

    /// Calls a function of the probe. Gives nothing while the page is being replaced.
    pub async fn probe<T: DeserializeOwned>(
        &self,
        function: &str,
        arguments: Value,
    ) -> Result<Option<T>, Fault> {
        // JSON is a literal, so nothing in the arguments can run.
        let expression = format!(r#"window[Symbol.for("loopback.probe")].{function}(...{arguments})"#);
        let call = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        match self.tab.call("Runtime.evaluate", call).await {
            Ok(mut answer) => Ok(serde_json::from_value(answer["result"]["value"].take()).ok()),
            Err(Fault::Refused(_)) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// Gives the browser's error if no page came.
    pub async fn navigate(&mut self, url: &str, how: &str) -> Result<Option<String>, Fault> {
        let history = self.tab.call("Page.getNavigationHistory", json!({})).await?;
        let entry = |offset: i64| {
            let index = usize::try_from(history["currentIndex"].as_i64()? + offset).ok()?;
            Some(&history["entries"][index]).filter(|entry| entry["url"] == url)
        };
        // The browser's buttons keep what an app holds in memory, and an address that is typed does not.
        let answer = match (how, entry(0), entry(-1).or(entry(1))) {
            ("reload", Some(_), _) => self.tab.call("Page.reload", json!({})).await?,
            ("route" | "back_forward", _, Some(near)) => {
                self.tab.call("Page.navigateToHistoryEntry", json!({ "entryId": near["id"] })).await?
            }
            _ => self.tab.call("Page.navigate", json!({ "url": url })).await?,
        };
        Ok(answer["errorText"].as_str().filter(|text| !text.is_empty()).map(str::to_owned))
    }

    /// Later pages get local storage as the app has left it.
    pub async fn stop_seeding(&mut self) -> Result<(), Fault> {
        if let Some(script) = self.seeding.take() {
            self.tab.call("Page.removeScriptToEvaluateOnNewDocument", script).await?;
        }
        Ok(())
    }

    /// A JPEG around the pinned element if that is given, or else of the viewport.
    pub async fn picture(&self, pinned: Option<&Value>) -> Option<Vec<u8>> {
        let mut clip: Value = self.probe("preparePicture", json!([pinned])).await.ok()??;
        clip.as_object_mut()?.insert("scale".into(), 1.into());
        let shot = json!({ "format": "jpeg", "quality": PICTURE_QUALITY, "clip": clip });
        STANDARD.decode(self.tab.call("Page.captureScreenshot", shot).await.ok()?["data"].as_str()?).ok()
    }

    pub async fn close(self) {
        let _ = self
            .browser
            .call("Target.disposeBrowserContext", json!({ "browserContextId": self.context }))
            .await;
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.observer.abort();
    }
}
