//! A hash table of word pieces that is used straight from a mapped file.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Marks a piece that continues a word.
const CONTINUATION: &[u8] = b"##";

/// A piece's id, and the start and end of its text. An end of zero marks a free slot.
type Slot = [u32; 3];

/// An open-addressing table with linear probing.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub slots: &'a [Slot],
    pub text: &'a [u8],
}

impl Vocabulary<'_> {
    /// The id of `piece`, either at the start of a word or as a continuation.
    pub(super) fn get(&self, piece: &[u8], continues: bool) -> Option<u32> {
        let prefix = if continues { CONTINUATION } else { b"" };
        probes(piece, continues, self.slots.len())
            .map(|index| self.slots[index])
            .take_while(|&[_, _, end]| end != 0)
            .find(|&[_, start, end]| {
                let stored = self.text.get(start as usize..end as usize);
                stored.and_then(|stored| stored.strip_prefix(prefix)) == Some(piece)
            })
            .map(|[id, _, _]| id)
    }
}

/// The owned contents of a [`Vocabulary`].
pub(crate) struct VocabularyTable {
    pub slots: Vec<Slot>,
    pub text: Vec<u8>,
}

impl VocabularyTable {
    pub(super) fn new(pieces: impl IntoIterator<Item = (String, u32)>) -> Self {
        // Sorted, so that the same model always packs to the same bytes.
        let mut pieces: Vec<_> =
            pieces.into_iter().filter(|(piece, _)| !piece.is_empty()).collect();
        pieces.sort_unstable();
        let mut slots = vec![Slot::default(); pieces.len() * 2];
        let mut text = Vec::new();
        for (piece, id) in pieces {
            let start = text.len() as u32;
            text.extend(piece.as_bytes());
            let rest = piece.as_bytes().strip_prefix(CONTINUATION);
            let mut probes = probes(rest.unwrap_or(piece.as_bytes()), rest.is_some(), slots.len());
            if let Some(free) = probes.find(|&index| slots[index][2] == 0) {
                slots[free] = [id, start, text.len() as u32];
            }
        }
        Self { slots, text }
    }
}

/// Every slot, in the order in which to try them for this piece.
fn probes(piece: &[u8], continues: bool, slots: usize) -> impl Iterator<Item = usize> + use<> {
    let hash = xxh3_64_with_seed(piece, continues.into());
    let home = ((u128::from(hash) * slots as u128) >> 64) as usize;
    (home..slots).chain(0..home)
}
