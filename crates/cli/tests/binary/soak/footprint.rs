//! The memory and the open files of a process.

use std::{fmt, fs};

/// Page caches fill as the store grows, and the allocator keeps some of what is freed.
const SPARE_KILOBYTES: usize = 4 * 1024;

/// A pool may open another of its few connections, each of several files, and a socket may be still closing.
const SPARE_FILES: usize = 12;

#[derive(Clone, Copy)]
pub struct Footprint {
    /// Resident, without the pages of files, such as the program's own, which the system can drop.
    kilobytes: usize,
    files: usize,
}

impl Footprint {
    pub fn of(process: u32) -> Self {
        let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
        let kilobytes = status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap();
        Self {
            kilobytes: kilobytes.parse().unwrap(),
            files: fs::read_dir(format!("/proc/{process}/fd")).unwrap().count(),
        }
    }

    pub fn assert_flat_since(self, earlier: Self, name: &str) {
        assert!(
            self.kilobytes <= earlier.kilobytes + SPARE_KILOBYTES
                && self.files <= earlier.files + SPARE_FILES,
            "the {name} grew from {earlier} to {self}"
        );
    }
}

impl fmt::Display for Footprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.1} MB and {} open files", self.kilobytes as f64 / 1024.0, self.files)
    }
}
