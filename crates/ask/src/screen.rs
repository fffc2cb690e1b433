//! Bringing a question before a person: finding or serving its page, and opening that.

use std::{env, io, sync::Mutex};

use futures_util::future::BoxFuture;
use loopback_core::{ask::Ask, sync::lock, text::quoted};
use loopback_process::detach;
use loopback_store::Store;
use tokio::sync::OnceCell;

/// In one write, because agents share a terminal. A client may have closed the pipe.
macro_rules! say {
    ($($words:tt)*) => { drop(io::Write::write_all(&mut io::stderr(), (format!($($words)*) + "\n").as_bytes())) };
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Launch {
    /// The URL is printed instead.
    Never,
    /// The URL goes to the log, which a program reads.
    Logged,
    /// By this command, or else in the system's browser if there is a display.
    Browser(Option<String>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PageAddress {
    pub base: String,
    /// Signs a browser in: `?token=…`, or nothing.
    pub query: String,
}

pub enum Page {
    /// This process is a hub.
    At(PageAddress),
    /// A hub that runs on the store serves it, unless `insists`. Otherwise this process does, from its first question on.
    OnDemand {
        serve: Box<dyn Fn() -> BoxFuture<'static, io::Result<PageAddress>> + Send + Sync>,
        insists: bool,
    },
}

pub struct Screen {
    store: Store,
    launch: Launch,
    page: Page,
    own: OnceCell<PageAddress>,
    /// Where the last question was shown.
    shown_at: Mutex<Option<PageAddress>>,
}

impl PageAddress {
    pub fn written(&self) -> String {
        format!("{}{}", self.base, self.query)
    }

    fn read(written: &str) -> Self {
        let (base, query) = written.split_at(written.find('?').unwrap_or(written.len()));
        Self { base: base.into(), query: query.into() }
    }

    fn url_of(&self, ask: &Ask) -> String {
        format!("{}/inbox/{}", self.base, ask.id)
    }
}

impl Screen {
    pub fn new(store: Store, launch: Launch, page: Page) -> Self {
        Self { store, launch, page, own: OnceCell::new(), shown_at: Mutex::default() }
    }

    pub async fn address(&self) -> Option<PageAddress> {
        let (serve, insists) = match &self.page {
            Page::At(address) => return Some(address.clone()),
            Page::OnDemand { serve, insists } => (serve, *insists),
        };
        if let Some(hub) = self.store.announced_hub().filter(|_| !insists) {
            return Some(PageAddress::read(&hub));
        }
        let served = self.own.get_or_try_init(serve).await;
        served
            .inspect_err(|error| {
                say!("Loopback cannot serve its inbox: {error}. Answer with `loopback ask list`")
            })
            .ok()
            .cloned()
    }

    /// Gives the question's URL, without the token.
    pub async fn show(&self, ask: &Ask) -> Option<String> {
        let address = self.address().await?;
        *lock(&self.shown_at) = Some(address.clone());
        let url = address.url_of(ask) + &address.query;
        let is_opened = match &self.launch {
            Launch::Browser(command) if self.can_launch() => match self.store.claim_launch().await {
                Ok(false) => true,
                _ => open_in_browser(&url, command.as_deref())
                    .inspect_err(|error| say!("No browser could be started: {error}"))
                    .is_ok(),
            },
            Launch::Logged => {
                tracing::info!(
                    agent = ask.labels.agent,
                    url = address.url_of(ask),
                    "a question awaits its answer"
                );
                true
            }
            _ => false,
        };
        if !is_opened {
            say!(
                "{} asks {}. Answer at {url}",
                quoted(&ask.labels.agent).trim_matches('"'),
                quoted(&ask.question.title)
            );
        }
        Some(address.url_of(ask))
    }

    /// A tab that the person closed stays closed. The question is shown anew only if its page has moved.
    pub async fn keep_showing(&self, ask: &Ask) -> Option<String> {
        let address = self.address().await?;
        let has_moved = lock(&self.shown_at).as_ref() != Some(&address);
        if has_moved { self.show(ask).await } else { Some(address.url_of(ask)) }
    }

    pub fn can_launch(&self) -> bool {
        matches!(&self.launch, Launch::Browser(command) if command.is_some() || has_display())
    }
}

/// Whether a browser that this process opens would be in front of its user.
pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_desktop = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].into_iter().any(is_set);
    has_desktop && !["SSH_CONNECTION", "SSH_TTY"].into_iter().any(is_set)
}

/// `command` is a program, or as in `BROWSER` elsewhere a program with arguments, where `%s` stands for the URL.
pub fn open_in_browser(url: &str, command: Option<&str>) -> io::Result<()> {
    let Some(command) = command else {
        if cfg!(windows) {
            return open::that_detached(url);
        }
        let mut attempts = open::commands(url).into_iter().map(|launcher| detach(launcher.into()).map(drop));
        return attempts
            .find(Result::is_ok)
            .unwrap_or_else(|| Err(io::Error::other("no program opens URLs here")));
    };
    let is_one_word = std::path::Path::new(command).exists();
    let words: Vec<&str> = if is_one_word { vec![command] } else { command.split_whitespace().collect() };
    let mut launcher = tokio::process::Command::new(words.first().unwrap_or(&command));
    launcher.args(words.iter().skip(1).map(|word| word.replace("%s", url)));
    if is_one_word || !command.contains("%s") {
        launcher.arg(url);
    }
    detach(launcher)
        .map(drop)
        .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", quoted(command))))
}
