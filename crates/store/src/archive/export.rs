//! Writing an archive from one snapshot of the store. Writers go on meanwhile.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    mem,
    path::{Path, PathBuf},
};

use loopback_core::{VERSION, time::Timestamp};
use serde::Serialize;
use tempfile::NamedTempFile;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{ArchiveError, FORMAT, MANIFEST, Manifest, reader, record::Record, tables::text};
use crate::{Context, Error, OriginList, Store, files, private, sql::Connection};

/// A part is held in memory until it is this large.
const PART_BYTES: usize = 4 * 1024 * 1024;

#[derive(Debug, Default, Serialize)]
pub struct Exported {
    pub items: u64,
    pub questions: u64,
    pub files: u64,
    pub bytes: u64,
    /// Attachments that were left out, because their files are no longer on disk.
    pub missing_files: Vec<String>,
}

impl Store {
    /// The archive appears whole or not at all, and replaces nothing but an earlier archive.
    pub async fn export(&self, path: PathBuf) -> Result<Exported, ArchiveError> {
        self.read(move |connection, context| Ok(export(connection, context, &path))).await?
    }
}

fn export(connection: &dyn Connection, context: &Context, path: &Path) -> Result<Exported, ArchiveError> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.metadata().is_ok_and(|found| !found.is_file() || (found.len() > 0 && !reader::is_archive(&path)))
    {
        return Err(ArchiveError::Unusable(
            "it exists, and is not an earlier export. Name a new file".into(),
        ));
    }
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| ArchiveError::Unusable("its folder does not exist".into()))?;
    // Only its owner can read this file, which holds the reporters' secrets.
    let draft = NamedTempFile::new_in(folder)?;
    let done = write_archive(connection, context, draft.as_file())?;
    draft.as_file().sync_all()?;
    let bytes = draft.persist(&path).map_err(io::Error::from)?.metadata()?.len();
    private::sync_folder(folder)?;
    Ok(Exported { bytes, ..done })
}

fn write_archive(
    connection: &dyn Connection,
    context: &Context,
    file: &File,
) -> Result<Exported, ArchiveError> {
    let mut writer = Writer {
        zip: ZipWriter::new(BufWriter::new(file)),
        part: (Vec::new(), 0),
        parts: Vec::new(),
        done: Exported::default(),
    };
    for id in connection.all("SELECT id FROM feedback ORDER BY id", &[], |row| row.text())? {
        writer.add(Record::of_item(connection, &id)?, connection, context)?;
    }
    for id in connection.all("SELECT id FROM asks ORDER BY id", &[], |row| row.text())? {
        writer.add(Record::of_question(connection, &id)?, connection, context)?;
    }
    writer.end_part()?;
    let manifest = Manifest {
        format: FORMAT,
        written_by: VERSION.into(),
        created_at: Timestamp::now().to_string(),
        parts: mem::take(&mut writer.parts),
        allowed_origins: OriginList::Reports.read(connection)?,
        replay_origins: OriginList::Replay.read(connection)?,
    };
    writer.write_text(MANIFEST, &serde_json::to_vec_pretty(&manifest).map_err(Error::from)?)?;
    writer.zip.finish().map_err(io::Error::from)?.flush()?;
    Ok(writer.done)
}

struct Writer<'a> {
    zip: ZipWriter<BufWriter<&'a File>>,
    /// The lines that are not yet written, and their number.
    part: (Vec<u8>, u64),
    parts: Vec<(String, u64)>,
    done: Exported,
}

impl Writer<'_> {
    fn add(
        &mut self,
        mut record: Record,
        connection: &dyn Connection,
        context: &Context,
    ) -> Result<(), ArchiveError> {
        let folder = record.folder(context);
        for mut attachment in mem::take(&mut record.attachments) {
            let name = text(&attachment, "file").to_owned();
            let Some(bytes) = files::read(connection, &folder.join(&name))? else {
                // Those of an old answer have been removed on purpose.
                self.done
                    .missing_files
                    .extend((!record.is_question()).then(|| folder.join(name).display().to_string()));
                continue;
            };
            // Most are pictures, which are packed already.
            let options = entry_options(bytes.len() as u64).compression_method(CompressionMethod::Stored);
            self.zip.start_file(record.entry(&name), options).map_err(io::Error::from)?;
            self.zip.write_all(&bytes)?;
            attachment.insert("size".into(), bytes.len().into());
            record.attachments.push(attachment);
            self.done.files += 1;
        }
        serde_json::to_writer(&mut self.part.0, &record).map_err(Error::from)?;
        self.part.0.push(b'\n');
        self.part.1 += 1;
        *if record.is_question() { &mut self.done.questions } else { &mut self.done.items } += 1;
        if self.part.0.len() >= PART_BYTES { Ok(self.end_part()?) } else { Ok(()) }
    }

    fn end_part(&mut self) -> io::Result<()> {
        let (lines, count) = mem::take(&mut self.part);
        if count > 0 {
            let name = format!("items/{:05}.jsonl", self.parts.len() + 1);
            self.write_text(&name, &lines)?;
            self.parts.push((name, count));
        }
        Ok(())
    }

    fn write_text(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.zip.start_file(name, entry_options(bytes.len() as u64))?;
        self.zip.write_all(bytes)
    }
}

fn entry_options(size: u64) -> SimpleFileOptions {
    SimpleFileOptions::default().unix_permissions(0o600).large_file(size >= u64::from(u32::MAX))
}
