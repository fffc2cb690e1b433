//! Somebody's text file. It is edited with plain line ends and no byte order mark, and written back with its own.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use similar::{ChangeTag, TextDiff};

const BYTE_ORDER_MARK: &str = "\u{feff}";
const MAX_BYTES: u64 = 64 * 1024 * 1024;
const MAX_LINKS: usize = 40;
/// After this a diff is no longer the shortest, and is still right.
pub const DIFF_PATIENCE: Duration = Duration::from_secs(2);

/// The file's text as it is stored, if it exists.
pub fn read(path: &Path) -> Result<Option<String>, String> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
            return Err("a file stands where its folder should be".into());
        }
        Ok(found) if !found.is_file() => return Err("it is not a file".into()),
        Ok(found) if found.len() > MAX_BYTES => {
            return Err(format!("it is larger than {} MB", MAX_BYTES >> 20));
        }
        _ => {}
    }
    fs::read_to_string(path).map(Some).map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => {
            "it is not UTF-8. Save it as UTF-8, which is what the agents read".into()
        }
        _ => error.to_string(),
    })
}

pub fn plain(stored: &str) -> String {
    stored.strip_prefix(BYTE_ORDER_MARK).unwrap_or(stored).replace("\r\n", "\n")
}

/// The edited text in the form of the stored one. A line that stays keeps its own end, and a new one gets the commonest.
pub fn in_form_of(stored: &str, edited: &str) -> String {
    let (mark, body) =
        stored.strip_prefix(BYTE_ORDER_MARK).map_or(("", stored), |body| (BYTE_ORDER_MARK, body));
    if !body.contains("\r\n") {
        return format!("{mark}{edited}");
    }
    let usual = if body.matches("\r\n").count() * 2 >= body.matches('\n').count() { "\r\n" } else { "\n" };
    let (lines, before): (Vec<&str>, String) = (body.split_inclusive('\n').collect(), plain(body));
    let [before, after] = [&before, edited].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(DIFF_PATIENCE).diff_slices(&before, &after);
    let kept = diff.iter_all_changes().filter_map(|change| match change.tag() {
        ChangeTag::Equal => change.old_index().map(|index| lines[index].to_owned()),
        ChangeTag::Insert => Some(change.value().replace('\n', usual)),
        ChangeTag::Delete => None,
    });
    kept.fold(mark.to_owned(), |text, line| text + &line)
}

/// Where a write to this path would land. A link may point to a file that does not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    fs::canonicalize(&path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !folder.as_os_str().is_empty() => resolve(folder).join(name),
        _ => path.clone(),
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    /// As the user's umask has it.
    Anyone,
    Owner,
}

/// Replaces the file in one step, and keeps its permissions. `readers` is for a new one.
#[cfg_attr(not(unix), allow(unused, reason = "On Windows a file inherits its folder's rights."))]
pub fn write(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if readers == Readers::Owner {
        0o600
    } else {
        0o666
    }));
    let mut file = builder.tempfile_in(folder)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
