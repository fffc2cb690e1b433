//! A database's URL on a command line must not be repeated, with its password, into a log.

use loopback_store::DatabaseUrl;

/// For a message that may quote this process's own arguments.
pub fn without_database_urls(message: &str) -> String {
    let arguments: Vec<String> = std::env::args_os().filter_map(|word| word.into_string().ok()).collect();
    without_urls_among(&arguments, message)
}

pub fn without_urls_among(arguments: &[impl AsRef<str>], message: &str) -> String {
    let values = arguments.iter().map(AsRef::as_ref).map(|word| match word.split_once('=') {
        Some((flag, value)) if flag.starts_with("--") => value,
        _ => word,
    });
    let may_hold_password = |url: &&str| {
        let before_host = url.rsplit_once('@').map_or(*url, |(user, _)| user);
        url.contains("password=") || before_host.matches(':').count() > 1
    };
    let urls = values.filter(|value| DatabaseUrl::is_meant(value)).filter(may_hold_password);
    urls.fold(message.to_owned(), |message, url| message.replace(url, "postgres://…"))
}
