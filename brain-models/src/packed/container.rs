//! The envelope of a packed file: a mark, a version, a checksum, a header and aligned sections.
//!
//! Numbers are little-endian.

use std::fs::File;
use std::io;
use std::path::Path;

use bytemuck::Pod;
use memmap2::{Mmap, MmapMut};
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;

const _: () = assert!(cfg!(target_endian = "little"), "sections are mapped without conversion");

const MARK: &[u8; 12] = b"brain-int8\r\n";
/// Raise this whenever the layout or the meaning of any section changes.
pub(crate) const VERSION: u32 = 2;
/// The mark, the version and the checksum of all that follows.
const PREAMBLE: usize = 24;
/// Sections start on cache lines.
const ALIGNMENT: usize = 64;

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub(super) fn new(header: &[u8]) -> Self {
        let length = (header.len() as u32).to_le_bytes();
        Self([MARK, &VERSION.to_le_bytes()[..], &[0; 8], &length, header].concat())
    }

    pub(super) fn section<T: Pod>(&mut self, values: &[T]) {
        self.0.resize(self.0.len().next_multiple_of(ALIGNMENT), 0);
        self.0.extend_from_slice(bytemuck::cast_slice(values));
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        let checksum = xxh3_64(&self.0[PREAMBLE..]);
        self.0[PREAMBLE - 8..PREAMBLE].copy_from_slice(&checksum.to_le_bytes());
        self.0
    }
}

/// Takes sections in the order in which they were written.
pub(super) struct Reader<'a> {
    file: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(file: &'a [u8]) -> Option<Self> {
        Some(Self { file, position: PREAMBLE + size_of::<u32>() + header(file)?.len() })
    }

    /// A section of `rows` times `columns` values.
    pub(super) fn section<T: Pod>(&mut self, rows: usize, columns: usize) -> Option<&'a [T]> {
        let start = self.position.next_multiple_of(ALIGNMENT);
        self.position =
            start.checked_add(rows.checked_mul(columns)?.checked_mul(size_of::<T>())?)?;
        bytemuck::try_cast_slice(self.file.get(start..self.position)?).ok()
    }
}

fn header(file: &[u8]) -> Option<&[u8]> {
    let (length, rest) = file.get(PREAMBLE..)?.split_first_chunk()?;
    rest.get(..u32::from_le_bytes(*length) as usize)
}

/// Checks the whole file, and returns its header.
pub(super) fn verify(file: &[u8]) -> Result<&[u8], &'static str> {
    const CORRUPT: &str = "it is incomplete or corrupt";
    let rest = file.strip_prefix(MARK).ok_or("it is not a packed model")?;
    let (version, rest) = rest.split_first_chunk().ok_or(CORRUPT)?;
    if u32::from_le_bytes(*version) != VERSION {
        return Err("it was written by another version of Brain");
    }
    let (checksum, rest) = rest.split_first_chunk().ok_or(CORRUPT)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(rest) {
        return Err(CORRUPT);
    }
    header(file).ok_or(CORRUPT)
}

#[allow(unsafe_code)]
pub(super) fn map_file(path: &Path) -> Result<Mmap, Error> {
    let file = File::open(path).map_err(Error::io(path))?;
    // SAFETY: packed files are never changed in place. A new one is renamed over the old, which
    // leaves existing maps as they were.
    unsafe { Mmap::map(&file) }.map_err(Error::io(path))
}

/// Copies bytes to memory that is aligned as a mapped file would be.
pub(super) fn map_copy(bytes: &[u8]) -> io::Result<Mmap> {
    let mut map = MmapMut::map_anon(bytes.len())?;
    map.copy_from_slice(bytes);
    map.make_read_only()
}
