//! The arguments of `loopback accept` and `allow`.

use clap::Subcommand;
use loopback_core::trust::Origin;

#[derive(clap::Args)]
pub struct AcceptOptions {
    /// The item's id
    pub id: String,

    /// Also trust later reports from the origin that filed it
    #[arg(long)]
    pub allow_origin: bool,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Allow {
    /// Trust reports that pages on this origin file from this machine; with no origin, list those allowed
    Origin(AllowOptions),
    /// Let replays repeat their writes on this origin; with no origin, list those allowed
    Replay(AllowOptions),
}

#[derive(clap::Args)]
pub struct AllowOptions {
    #[arg(help = "Such as https://staging.example.com")]
    pub origin: Option<Origin>,

    /// Take it off the list
    #[arg(long, requires = "origin")]
    pub remove: bool,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}
