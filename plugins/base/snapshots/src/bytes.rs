//! The state as bytes: the version, the entities, then each type's values, in postcard's format.

use crate::{
    data::StoreData,
    page::Page,
    store::SnapshotStore,
    value::{SectionId, SnapshotKey},
};

/// Why bytes were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SnapshotDecodeError {
    /// They begin with another [version](crate::SnapshotStorePlugin::with_version).
    #[error("the snapshot was made by another version of the game")]
    OtherVersion,
    /// Holds the name of the type that could not be read, or `entities`, or `end`.
    #[error("the snapshot is damaged at its {0}")]
    Damaged(&'static str),
}

impl<I: SnapshotKey> SnapshotStore<'_, I> {
    /// The present state. Equal states give equal bytes.
    ///
    /// # Panics
    ///
    /// If a registered type's `Serialize` fails.
    pub fn encode(&mut self) -> Vec<u8> {
        let version = self.version();
        self.with_data(|world, data| {
            data.save(world, Page::BYTES);
            encode_page(data, Page::BYTES, version)
        })
    }

    /// As [`encode`](Self::encode), for a frame that is still in the ring.
    pub fn encode_frame(&mut self, frame: u32) -> Option<Vec<u8>> {
        let version = self.version();
        self.with_data(|_, data| Some(encode_page(data, data.ring.find(frame)?, version)))
    }

    /// Replaces the whole state. Nothing changes unless all of the bytes can be read.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<(), SnapshotDecodeError> {
        self.decode_sections(bytes, |_| true)
    }

    /// As [`decode`](Self::decode), but resources and states outside the `wanted` sections keep
    /// their present values. Entities are always replaced whole.
    pub fn decode_sections(
        &mut self,
        bytes: &[u8],
        wanted: impl Fn(SectionId) -> bool,
    ) -> Result<(), SnapshotDecodeError> {
        let bytes = bytes
            .strip_prefix(&self.version().to_le_bytes())
            .ok_or(SnapshotDecodeError::OtherVersion)?;
        self.with_data(|world, data| {
            decode_page(data, Page::BYTES, bytes)?;
            data.load(world, Page::BYTES, wanted);
            Ok(())
        })
    }

    fn version(&mut self) -> u64 {
        let (known, find) = self.with_data(|_, data| (data.version, data.find_version));
        known.unwrap_or_else(|| {
            // With the data back in the world, since the game's function may ask for its types.
            let version = find(self.world);
            self.with_data(|_, data| *data.version.insert(version))
        })
    }
}

fn encode_page<I: SnapshotKey>(data: &StoreData<I>, page: Page, version: u64) -> Vec<u8> {
    let mut bytes = version.to_le_bytes().to_vec();
    let keys = data.entities.encode(page, &mut bytes);
    keys.expect("a snapshot key should be serialisable");
    for known in &data.types {
        let encoded = known.values.encode(page, &mut bytes);
        encoded.unwrap_or_else(|| panic!("{} cannot be serialised", known.path));
    }
    bytes
}

fn decode_page<I: SnapshotKey>(
    data: &mut StoreData<I>,
    page: Page,
    bytes: &[u8],
) -> Result<(), SnapshotDecodeError> {
    use SnapshotDecodeError::Damaged;
    let rest = data.entities.decode(page, bytes);
    let mut rest = rest.ok_or(Damaged("entities"))?;
    for index in 0..data.types.len() {
        let decoded = data.types[index].values.decode(page, rest);
        rest = decoded.ok_or_else(|| Damaged(data.name(index)))?;
    }
    if rest.is_empty() {
        Ok(())
    } else {
        Err(Damaged("end"))
    }
}
