//! The closed sets of words that describe an item.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

#[derive(Debug, thiserror::Error)]
#[error("{word:?} is not a known {set}")]
pub struct UnknownWord {
    word: String,
    set: &'static str,
}

/// Defines an enum that has one spelling in JSON, in schemas, in the store and in messages.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl FromStr for $name {
            type Err = UnknownWord;

            fn from_str(word: &str) -> Result<Self, UnknownWord> {
                match word {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(UnknownWord { word: word.to_owned(), set: stringify!($name) }),
                }
            }
        }

        // A derived one would also read `{"word": null}`.
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(sent: D) -> Result<Self, D::Error> {
                let word = String::deserialize(sent)?;
                word.parse().map_err(|_| de::Error::unknown_variant(&word, &[$($word),+]))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(self.as_str())
            }
        }
    };
}

words!(
    /// What a token may do. Each role may do all that the one before it may.
    Role { Read = "read", Write = "write", Admin = "admin" }
);

words!(ItemType { Ui = "ui", Backend = "backend", Usage = "usage", Ux = "ux" });

words!(
    #[derive(Default)]
    Severity { P0 = "p0", P1 = "p1", #[default] P2 = "p2", P3 = "p3" }
);

words!(
    #[derive(Default)]
    Source {
        #[default]
        Manual = "manual",
        Widget = "widget",
        Stagewise = "stagewise",
        Sentry = "sentry",
        Posthog = "posthog",
        Jam = "jam",
        Other = "other",
    }
);

words!(
    #[derive(Default)]
    Reporter { #[default] Human = "human", Agent = "agent", System = "system" }
);

words!(Status {
    Open = "open",
    Triaged = "triaged",
    InProgress = "in_progress",
    Fixed = "fixed",
    Verified = "verified",
    Wontfix = "wontfix",
});

words!(Resolution { Verified = "verified", Wontfix = "wontfix" });

words!(
    #[derive(Default)]
    Intent { #[default] Reference = "reference", Asset = "asset" }
);

words!(MessageKind { Question = "question", Reply = "reply", Note = "note", Confirm = "confirm", Reopen = "reopen" });

words!(
    /// The grounds on which an item is verified, from the weakest to the strongest.
    VerifiedBy { Claim = "claim", Person = "person", Command = "command", Replay = "replay" }
);

words!(
    /// What `loopback work` is doing with an item.
    Step {
        Setup = "setup",
        Reproduce = "reproduce",
        Agent = "agent",
        Checks = "checks",
        Replay = "replay",
        RateLimit = "rate_limit",
    }
);

words!(Outcome { Fixed = "fixed", StillFailing = "still_failing", Inconclusive = "inconclusive" });

words!(
    /// What an outcome rests on. `report` is what was captured, or checks that a person confirmed. `judgement` is
    /// anything less, such as checks that an agent chose, and cannot verify an item.
    Basis { Report = "report", Judgement = "judgement" }
);

words!(
    // An item's place among the regression tests. `Disputed`: its reporter reopened what a replay had verified, so
    // a replay's word is not enough until one has failed.
    Standing { Proven = "proven", Regressed = "regressed", Disputed = "disputed" }
);

words!(StepState { Done = "done", Skipped = "skipped", Failed = "failed", NotReached = "not_reached" });

words!(CheckKind {
    TextPresent = "text_present",
    TextAbsent = "text_absent",
    Visible = "visible",
    Hidden = "hidden",
    Enabled = "enabled",
    Disabled = "disabled",
    Style = "style",
    NoOverflow = "no_overflow",
});

words!(
    #[derive(Default)]
    CheckScope { #[default] Element = "element", Page = "page" }
);

words!(MatchedBy { Event = "event", Trace = "trace", Request = "request" });

words!(JoinState { Joined = "joined", Held = "held", Ambiguous = "ambiguous", Dismissed = "dismissed" });

words!(Picture { Before = "before", After = "after" });

words!(
    #[derive(Default)]
    AskKind {
        #[default]
        Input = "input",
        Choice = "choice",
        Multiline = "multiline",
        Confirmation = "confirmation",
        Info = "info",
        Checkpoint = "checkpoint",
    }
);

words!(InputType { Text = "text", Password = "password", Integer = "integer", Float = "float" });

words!(AskState { Pending = "pending", Answered = "answered", Cancelled = "cancelled", Withdrawn = "withdrawn" });

words!(Action { Submit = "submit", Confirm = "confirm", Acknowledge = "acknowledge", Cancel = "cancel" });

impl Outcome {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::StillFailing => "still failing",
            other => other.as_str(),
        }
    }
}

impl MessageKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Confirm => "confirmation of the fix",
            Self::Reopen => "reopening",
            other => other.as_str(),
        }
    }
}

impl Status {
    /// Whether an item in this status waits for someone to take it.
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Open | Self::Triaged)
    }

    /// Whether work on an item in this status has ended.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Fixed | Self::Verified | Self::Wontfix)
    }

    pub fn resolution(self) -> Option<Resolution> {
        match self {
            Self::Verified => Some(Resolution::Verified),
            Self::Wontfix => Some(Resolution::Wontfix),
            _ => None,
        }
    }
}

impl From<Resolution> for Status {
    fn from(resolution: Resolution) -> Self {
        match resolution {
            Resolution::Verified => Self::Verified,
            Resolution::Wontfix => Self::Wontfix,
        }
    }
}
