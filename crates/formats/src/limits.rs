//! The limits on input. `docs/limits.md` states them for users.

use std::io::{self, Read};

/// The largest file, download or standard input that is read.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// The most levels of maps and lists in one document. The deepest real CRDs have about 40, and the
/// server's reply, which wraps an object in a few more, must stay within the JSON parser's 128.
pub const MAX_DEPTH: usize = 100;

/// The memory that copies of anchored YAML nodes may take in any file.
pub const ALIAS_BYTES: usize = 64 << 20;

/// What each byte of a file adds to [`ALIAS_BYTES`], so that a large bundle may use aliases freely.
pub const ALIAS_BYTES_PER_FILE_BYTE: usize = 16;

/// Reads all of a file or stream, and refuses one past [`MAX_FILE_BYTES`].
pub fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(io::Error::other(format!("it is larger than the limit of {limit} MiB")));
    }
    Ok(bytes)
}
