//! The frame around a snapshot: a header, its sections and a checksum.

pub(crate) use xxhash_rust::xxh3::xxh3_64 as checksum;

use crate::base::error::{Error, Result};

/// As in PNG, a transfer that drops high bits or changes line ends shows at once.
const MAGIC: &[u8; 8] = b"\x89carom\r\n";

/// Of the stored format. Every later release reads this one.
const VERSION: u8 = 1;

/// Of the caches, which only a release with the same number reads. It goes up with any change to
/// what they hold or mean.
const CACHE_VERSION: u16 = 4;

const HEADER: usize = MAGIC.len() + 4;

/// In the order in which they are stored.
#[derive(Clone, Copy)]
pub(crate) enum Section {
    Shapes,
    World,
    Caches,
    Calls,
    Attachment,
}

const SECTIONS: usize = Section::Attachment as usize + 1;

/// The bytes of a snapshot or a replay of either dimension, with their checksum verified. It tells
/// what they are before a world is made of them.
///
/// ```
/// let bytes = carom::d3::World::new().to_bytes();
/// let save = carom::Snapshot::parse(&bytes)?.with_attachment(b"level 4");
///
/// let snapshot = carom::Snapshot::parse(&save)?;
/// assert!(snapshot.dimensions() == 3 && snapshot.is_exact());
/// assert_eq!(snapshot.attachment(), b"level 4");
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'a> {
    header: [u8; HEADER],
    sections: [&'a [u8]; SECTIONS],
}

impl<'a> Snapshot<'a> {
    /// Whether some bytes begin as a snapshot does, damaged or not.
    pub fn is_meant(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC[..6])
    }

    /// Refuses bytes that are no snapshot, are cut or damaged, or come from a newer release.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let refuse = |problem: &str| Error::invalid("snapshot", problem);
        if !Self::is_meant(bytes) {
            return Err(refuse("does not begin as one does, so it is something else"));
        }
        let cut = || refuse("is cut short or damaged: its checksum does not match");
        let (body, sum) = bytes.split_last_chunk().ok_or_else(cut)?;
        let (&header, mut rest) = body.split_first_chunk::<HEADER>().ok_or_else(cut)?;
        if checksum(body) != u64::from_le_bytes(*sum) || !header.starts_with(MAGIC) {
            return Err(cut());
        }
        if let version = header[MAGIC.len()]
            && version != VERSION
        {
            return Err(refuse(&format!(
                "is version {version}, but this carom reads up to {VERSION}; update carom"
            )));
        }
        let (mut sections, malformed) =
            ([rest; SECTIONS], || refuse("is damaged: its parts do not add up"));
        for section in &mut sections {
            let (length, after) = rest.split_first_chunk().ok_or_else(malformed)?;
            let length = usize::try_from(u64::from_le_bytes(*length)).map_err(|_| malformed())?;
            (*section, rest) = after.split_at_checked(length).ok_or_else(malformed)?;
        }
        let snapshot = Self { header, sections };
        let is_whole = rest.is_empty() && matches!(snapshot.dimensions(), 2 | 3);
        is_whole.then_some(snapshot).ok_or_else(malformed)
    }

    /// 2 or 3.
    pub fn dimensions(&self) -> usize {
        self.header[MAGIC.len() + 1].into()
    }

    /// Whether a world that is made of it goes on bit for bit. If not, it comes from a release
    /// whose caches differ: the world opens whole, and its contacts are measured anew.
    pub fn is_exact(&self) -> bool {
        self.header.ends_with(&CACHE_VERSION.to_le_bytes())
    }

    /// Whether it also holds [recorded calls](crate::d3::Replay).
    pub fn is_replay(&self) -> bool {
        !self.section(Section::Calls).is_empty()
    }

    /// The game's own bytes. There are none at first.
    pub fn attachment(&self) -> &'a [u8] {
        self.section(Section::Attachment)
    }

    /// The same snapshot with the game's own bytes in it, under its checksum.
    pub fn with_attachment(&self, attachment: &[u8]) -> Vec<u8> {
        self.with(&[(Section::Attachment, attachment)])
    }

    pub(crate) fn with(&self, changes: &[(Section, &[u8])]) -> Vec<u8> {
        let mut sections = self.sections;
        changes.iter().for_each(|&(section, bytes)| sections[section as usize] = bytes);
        let mut out = Sections { bytes: self.header.to_vec(), count: 0 };
        sections.into_iter().for_each(|own| out.add(|to| to.extend_from_slice(own)));
        out.finish()
    }

    pub(crate) fn section(&self, section: Section) -> &'a [u8] {
        self.sections[section as usize]
    }
}

/// A snapshot that is being written.
pub(crate) struct Sections {
    bytes: Vec<u8>,
    count: usize,
}

impl Sections {
    pub(crate) fn new(dimensions: usize, capacity: usize) -> Self {
        let mut bytes = Vec::with_capacity(capacity);
        bytes.extend(MAGIC.iter().chain(&[VERSION, dimensions as u8]));
        bytes.extend(CACHE_VERSION.to_le_bytes());
        Self { bytes, count: 0 }
    }

    /// Adds the next [`Section`].
    pub(crate) fn add(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.bytes.extend([0; 8]);
        let start = self.bytes.len();
        write(&mut self.bytes);
        let length = (self.bytes.len() - start) as u64;
        self.bytes[start - 8..start].copy_from_slice(&length.to_le_bytes());
        self.count += 1;
    }

    /// The sections that are left stay empty.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        (self.count..SECTIONS).for_each(|_| self.add(|_| {}));
        self.bytes.extend(checksum(&self.bytes).to_le_bytes());
        self.bytes
    }
}
