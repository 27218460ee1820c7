//! Decodes the tiles of a layer, never to more than its size says.

use std::io::Read;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use ochre_core::Cell;

use crate::{MAX_CELLS, MAX_SIDE_TILES, node::XmlNode};

/// A rectangle of tile ids: a whole finite layer, or one chunk of an infinite one.
pub struct Patch {
    pub corner: Cell,
    pub size: Cell,
    gids: Vec<u32>,
}

impl Patch {
    /// The cells that hold a tile.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, u32)> {
        let rows = (0..).zip(self.gids.chunks(self.size.x.max(1) as usize));
        let cells =
            rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, gid)| (Cell::new(x, y), *gid)));
        cells
            .filter(|(_, gid)| *gid != 0)
            .map(|(cell, gid)| (self.corner + cell, gid))
    }
}

/// Reads a layer's patches, taking their cells out of `budget`.
pub fn patches(layer: &XmlNode, budget: &mut usize) -> Result<Vec<Patch>, String> {
    let data = layer.child("data").ok_or("it has no tile data")?;
    let mut patch = |extent: &XmlNode, corner: Cell, content: &XmlNode| {
        let size = Cell::new(extent.required("width")?, extent.required("height")?);
        let side = 0..=MAX_SIDE_TILES;
        if !side.contains(&size.x) || !side.contains(&size.y) {
            return Err(format!("it is larger than {MAX_SIDE_TILES} tiles a side"));
        }
        let count = (size.x * size.y) as usize;
        *budget = budget
            .checked_sub(count)
            .ok_or(format!("the layers hold over {MAX_CELLS} cells"))?;
        let gids = decode(data, content, count)?;
        match gids.len().cmp(&count) {
            std::cmp::Ordering::Less => {
                Err(format!("it has too few cells: {} of {count}", gids.len()))
            }
            std::cmp::Ordering::Greater => {
                Err(format!("its data holds more than its {count} cells"))
            }
            std::cmp::Ordering::Equal => Ok(Patch { corner, size, gids }),
        }
    };
    if data.child("chunk").is_none() {
        return Ok(vec![patch(layer, Cell::default(), data)?]);
    }
    let corner = |chunk: &XmlNode| {
        Ok::<_, String>(Cell::new(
            chunk.required::<i16>("x")?.into(),
            chunk.required::<i16>("y")?.into(),
        ))
    };
    data.all("chunk")
        .map(|chunk| patch(chunk, corner(chunk)?, chunk))
        .collect()
}

/// Gives at most one more than `count`, which is enough to tell that there are too many.
fn decode(format: &XmlNode, content: &XmlNode, count: usize) -> Result<Vec<u32>, String> {
    match format.get("encoding") {
        Some("csv") => {
            let cells = content
                .text
                .split(',')
                .map(str::trim_ascii)
                .filter(|cell| !cell.is_empty());
            let parse = |cell: &str| {
                cell.parse()
                    .map_err(|_| format!("`{cell:.20}` is not a tile id"))
            };
            cells.take(count + 1).map(parse).collect()
        }
        Some("base64") => {
            let packed =
                BASE64_STANDARD.decode(content.text.split_ascii_whitespace().collect::<String>());
            let packed = packed.map_err(|error| format!("its base64 is damaged: {error}"))?;
            let bytes = unpack(format.get("compression"), &packed, 4 * (count as u64 + 1));
            let bytes = bytes.map_err(|error| format!("its data cannot be unpacked: {error}"))?;
            Ok(bytes
                .as_chunks()
                .0
                .iter()
                .map(|gid| u32::from_le_bytes(*gid))
                .collect())
        }
        Some(other) => Err(format!("its encoding `{other}` is unknown")),
        None => content
            .all("tile")
            .map(|tile| Ok(tile.parsed("gid")?.unwrap_or(0)))
            .collect(),
    }
}

fn unpack(compression: Option<&str>, packed: &[u8], limit: u64) -> std::io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("gzip") => Box::new(GzDecoder::new(packed)),
        Some("zlib") => Box::new(ZlibDecoder::new(packed)),
        Some("zstd") => Box::new(zstd::Decoder::new(packed)?),
        Some(other) => return Err(std::io::Error::other(format!("`{other}` is unknown"))),
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
