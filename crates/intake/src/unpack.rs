//! Undoes a content encoding, and stops at a limit.

use std::io::Read;

use flate2::read::{MultiGzDecoder, ZlibDecoder};
use loopback_core::text::quoted;
use ruzstd::decoding::StreamingDecoder;

use crate::{Error, MEGABYTE, Result};

/// A decoder fills its window before it gives anything. HTTP allows zstd 8 MB, and a small body is its own window.
const MAX_ZSTD_WINDOW: u64 = 32 * MEGABYTE as u64;

/// The first seven bits of a brotli stream whose window may be 1 GB, which HTTP does not allow.
const LARGE_BROTLI_WINDOW: u8 = 0x11;

pub fn unpack(encoding: &str, packed: Vec<u8>, limit: usize) -> Result<Vec<u8>> {
    let encoding = encoding.trim().to_ascii_lowercase();
    let invalid = |cause: &dyn ToString| {
        Error::Malformed(format!("the body is cut short or is not valid {encoding}: {}", cause.to_string()))
    };
    let decoder: Box<dyn Read> = match encoding.as_str() {
        "" | "identity" => return Ok(packed),
        "gzip" | "x-gzip" => Box::new(MultiGzDecoder::new(&packed[..])),
        "deflate" => Box::new(ZlibDecoder::new(&packed[..])),
        "br" if packed.first().is_some_and(|byte| byte & 0x7f == LARGE_BROTLI_WINDOW) => {
            return Err(invalid(&"it has a large window"));
        }
        "br" => Box::new(brotli_decompressor::Decompressor::new(&packed[..], 8 * 1024)),
        "zstd" => Box::new(
            StreamingDecoder::new_with_max_window_size(&packed[..], MAX_ZSTD_WINDOW)
                .map_err(|error| invalid(&error))?,
        ),
        other => return Err(Error::Encoding(quoted(other))),
    };
    let mut unpacked = Vec::new();
    if decoder.take(limit as u64 + 1).read_to_end(&mut unpacked).map_err(|error| invalid(&error))? > limit {
        return Err(Error::TooLarge(format!(
            "the body is too large: the limit is {} MB, unpacked",
            limit / MEGABYTE
        )));
    }
    Ok(unpacked)
}
