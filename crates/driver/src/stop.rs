//! Why a loop ended.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Completed,
    MaxIterations,
    MaxTime,
    MaxTokens,
    MaxCost,
    Stalled,
    Cancelled,
    Interrupted,
    Error,
}

impl Stop {
    /// As the state file and `--json` spell it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Completed => "completed",
            Self::MaxIterations => "max_iterations",
            Self::MaxTime => "max_time",
            Self::MaxTokens => "max_tokens",
            Self::MaxCost => "max_cost",
            Self::Stalled => "stalled",
            Self::Cancelled => "cancelled",
            Self::Interrupted => "interrupted",
            Self::Error => "error",
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Completed => "Done",
            Self::MaxIterations => "Reached the limit of rounds",
            Self::MaxTime => "Reached the limit of time",
            Self::MaxTokens => "Reached the limit of tokens",
            Self::MaxCost => "Reached the limit of cost",
            Self::Stalled => "Stalled: three rounds in a row changed no file, commit or check result",
            Self::Cancelled => "Cancelled",
            Self::Interrupted => "Interrupted",
            Self::Error => "Failed",
        }
    }
}
