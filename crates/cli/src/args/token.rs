//! The arguments of `loopback token`.

use clap::Subcommand;
use loopback_core::vocabulary::Role;

#[derive(clap::Args)]
#[command(arg_required_else_help = true)]
pub struct TokenOptions {
    #[command(subcommand)]
    pub action: TokenAction,

    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum TokenAction {
    /// Make a token and print it. It is never shown again
    Create {
        /// Whose it is, such as ann or ci. The trail records this
        name: String,

        /// read changes nothing; write works the queue; admin also accepts reports and answers questions
        #[arg(long, value_parser = role)]
        role: Role,

        /// Limit it to this project (repeatable) [default: every project]
        #[arg(long, value_name = "SLUG", value_delimiter = ',')]
        project: Vec<String>,
    },
    /// List the tokens' names, roles and projects
    List,
    /// End a token on every hub, with its sockets and waiting calls
    Revoke { name: String },
}

fn role(typed: &str) -> Result<Role, &'static str> {
    typed.trim().to_lowercase().parse().map_err(|_| "give read, write or admin")
}
