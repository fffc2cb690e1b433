//! Whether the path that a page asked for is the one that a server handled.

use std::sync::LazyLock;

use url::Url;

use super::Fit;
use crate::{report::MAX_ROUTE, text::split_at_char};

/// The path of a URL or of a reference, spelled as a browser would send it.
pub fn path_of(url: &str) -> Option<String> {
    static ANY_PAGE: LazyLock<Option<Url>> = LazyLock::new(|| Url::parse("http://localhost").ok());
    let url = ANY_PAGE.as_ref()?.join(url).ok().filter(|url| !url.cannot_be_a_base())?;
    Some(split_at_char(url.path(), MAX_ROUTE).0.to_owned())
}

/// A proxy may add a prefix or take one away, and some SDKs give only the route's pattern.
pub fn fit(asked: &str, handled: &str) -> Option<Fit> {
    let parts = |path| str::rsplit(path, '/').filter(|part| !part.is_empty()).collect::<Vec<_>>();
    let (asked, handled) = (parts(asked), parts(handled));
    if asked == handled {
        return Some(Fit::SamePath);
    }
    let pairs = || asked.iter().zip(&handled);
    // A shared id alone, as of /users/7 and /7, says nothing.
    let shares_a_name = pairs().any(|(one, other)| one == other && one.contains(char::is_alphabetic));
    (shares_a_name && pairs().all(|(one, other)| one == other || is_parameter(other)))
        .then_some(Fit::LikePath)
}

/// `:id`, `*`, `[id]`, and the escaped forms of `{id}` and `<int:id>`.
fn is_parameter(part: &str) -> bool {
    [":", "*", "[", "%7B", "%3C"].iter().any(|mark| part.starts_with(mark))
}
