//! Reading an archive, and finding any damage before a store is touched.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, BufReader, Read, Seek, Write},
    path::Path,
};

use loopback_core::{
    VERSION, json,
    text::{counted, one_line},
    trust::Origin,
};
use zip::{ZipArchive, result::ZipError};

use super::{
    ArchiveError, FORMAT, MANIFEST, Manifest,
    record::Record,
    tables::{number, text},
};

/// An export ends a part after 4 MB, so only one enormous item comes near this.
const MAX_TEXT_MEGABYTES: u64 = 256;

type Result<T> = std::result::Result<T, ArchiveError>;

/// An archive whose every entry has been read and found sound.
pub struct CheckedArchive {
    pub(super) entries: Entries,
    pub(super) manifest: Manifest,
}

pub(super) struct Entries {
    zip: ZipArchive<BufReader<File>>,
    /// An archive that was unpacked and packed again has its entries in a folder.
    root: String,
}

impl CheckedArchive {
    pub fn open(path: &Path) -> Result<Self> {
        let mut entries = Entries::open(path)?;
        let manifest = entries.manifest()?;
        let mut ids = HashSet::new();
        for (part, count) in &manifest.parts {
            let records = entries.records(part)?;
            if records.len() as u64 != *count {
                return Err(damaged(
                    part,
                    format!("it holds {}, not {count}", counted(records.len() as u64, "item")),
                ));
            }
            for record in &records {
                let mut own_ids = record.attachments.iter().map(|file| text(file, "id")).chain([record.id()]);
                if let Some(id) = own_ids.find(|id| !ids.insert((*id).to_owned())) {
                    return Err(damaged(part, format!("{id} occurs twice")));
                }
                for file in &record.attachments {
                    let size = number(file, "size").unwrap_or_default().unsigned_abs();
                    entries.copy(&record.entry(text(file, "file")), size, &mut io::sink())?;
                }
            }
        }
        Ok(Self { entries, manifest })
    }
}

pub fn is_archive(path: &Path) -> bool {
    Entries::open(path).is_ok()
}

impl Entries {
    fn open(path: &Path) -> Result<Self> {
        let (mut file, mut start) = (File::open(path)?, Vec::new());
        (&mut file).take(6).read_to_end(&mut start)?;
        let length = file.seek(io::SeekFrom::End(0))?;
        let foreign = || ArchiveError::Unusable("it is not an archive that `loopback export` made".into());
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|error| match &start[..] {
            b"SQLite" => ArchiveError::Unusable(
                "it is a store, not an archive. Make an archive of it first, with `loopback --db STORE export FILE`".into(),
            ),
            [b'P', b'K', ..] => damaged(
                &format!("its end, before byte {length}"),
                format!("its table of contents cannot be read, so it may have been cut short ({error})"),
            ),
            [] => ArchiveError::Unusable("it is empty".into()),
            _ => foreign(),
        })?;
        let names = || zip.file_names().flatten();
        let roots = names().filter_map(|name| Some(name.strip_suffix(MANIFEST)?.to_owned()));
        match roots.filter(|root| root.is_empty() || root.ends_with('/')).min_by_key(String::len) {
            Some(root) => Ok(Self { zip, root }),
            None if names().any(|name| name.starts_with("items/")) => Err(damaged(MANIFEST, "it is missing")),
            None => Err(foreign()),
        }
    }

    fn manifest(&mut self) -> Result<Manifest> {
        let fields = json::parse(&self.text(MANIFEST)?).map_err(|error| damaged(MANIFEST, error))?;
        if fields["format"].as_u64().is_some_and(|format| format > FORMAT) {
            let writer = one_line(fields["written_by"].as_str().unwrap_or("version unknown"));
            return Err(ArchiveError::Unusable(format!(
                "it was written by a newer Loopback ({writer}), and this is {VERSION}. Upgrade Loopback to import it"
            )));
        }
        let manifest: Manifest = serde_json::from_value(fields).map_err(|error| damaged(MANIFEST, error))?;
        for origin in manifest.allowed_origins.iter().chain(&manifest.replay_origins) {
            origin.parse::<Origin>().map_err(|error| damaged(MANIFEST, error))?;
        }
        Ok(manifest)
    }

    pub fn records(&mut self, part: &str) -> Result<Vec<Record>> {
        let bytes = self.text(part)?;
        let text = json::decode(&bytes).map_err(|error| damaged(part, error))?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let read = |(number, line): (u64, &str)| {
            let record = serde_json::from_str::<Record>(line).map_err(|error| error.to_string());
            let checked = record.and_then(|record| record.check().map(|()| record));
            checked.map_err(|cause| damaged(&format!("{part}, line {number}"), cause))
        };
        lines.map(read).collect()
    }

    /// Copies an entry that must have this size.
    pub fn copy(&mut self, name: &str, size: u64, to: &mut impl Write) -> Result<()> {
        match self.copy_up_to(name, size + 1, to)? {
            found if found == size => Ok(()),
            _ => Err(damaged(name, format!("it does not have the {size} bytes that were exported"))),
        }
    }

    fn text(&mut self, name: &str) -> Result<Vec<u8>> {
        let (limit, mut bytes) = (MAX_TEXT_MEGABYTES * 1024 * 1024, Vec::new());
        if self.copy_up_to(name, limit + 1, &mut bytes)? > limit {
            return Err(damaged(
                name,
                format!("it unpacks to more than the limit of {MAX_TEXT_MEGABYTES} MB"),
            ));
        }
        Ok(bytes)
    }

    fn copy_up_to(&mut self, name: &str, limit: u64, to: &mut impl Write) -> Result<u64> {
        let entry = self.zip.by_name(&format!("{}{name}", self.root)).map_err(|error| match error {
            ZipError::FileNotFound => damaged(name, "it is missing"),
            other => damaged(name, other),
        })?;
        io::copy(&mut entry.take(limit), to).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput | io::ErrorKind::UnexpectedEof => {
                damaged(name, format!("its bytes are not those that were exported ({error})"))
            }
            _ => error.into(),
        })
    }
}

fn damaged(place: &str, cause: impl ToString) -> ArchiveError {
    ArchiveError::Damaged { place: one_line(place), cause: one_line(&cause.to_string()) }
}
