//! What is in the world: things and labels.

use std::sync::Arc;

use ochre_core::{Name, SimId, Slot, Ticks, V2};
use ochre_scene::{GateStatus, Label, LabelKind, Thing};
use ochre_tiled::Map;

use crate::{
    columns::{ColumnVisitor, TableRow},
    spell_path,
    table::Rule,
};

impl TableRow for Thing {
    const TABLE: &'static str = "things";

    #[inline]
    fn columns(&mut self, to: &mut impl ColumnVisitor) {
        // Taken apart, so that a new field does not compile until it has a column. The id is the key.
        let Thing {
            id: _,
            look,
            pose,
            layer,
            at,
            size,
            velocity,
            facing,
            aim,
            nose,
            held,
            tint,
            marks,
            amount,
            health,
            max_health,
        } = self;
        to.word("look", look);
        to.trend("velocity_x", &mut velocity.x);
        to.number("x", Rule::Follows, &mut at.x);
        to.trend("velocity_y", &mut velocity.y);
        to.number("y", Rule::Follows, &mut at.y);
        to.word("pose", pose);
        to.point(["width", "height"], size);
        to.word("facing", facing);
        to.level("aim", aim);
        to.trend("nose", nose);
        to.word("layer", layer);
        to.word("held", held);
        to.word("tint", tint);
        to.word("marks", marks);
        to.level("health", health);
        to.level("max_health", max_health);
        to.level("amount", amount);
    }
}

#[derive(Default)]
pub struct LabelRow {
    kind: Name,
    source: SimId,
    at: V2,
    /// Its text, after a line for any speaker; its key, or its gate's map.
    text: String,
    /// The enemies that remain, the slot that can use it, or the coins behind its gate.
    number: u32,
    status: Option<GateStatus>,
    record: ochre_records::Record,
    par: Option<Ticks>,
}

impl TableRow for LabelRow {
    const TABLE: &'static str = "labels";

    fn columns(&mut self, to: &mut impl ColumnVisitor) {
        to.word("kind", &mut self.kind);
        to.level("source", &mut self.source);
        to.point(["x", "y"], &mut self.at);
        to.word("text", &mut self.text);
        to.level("number", &mut self.number);
        to.word("status", &mut self.status);
        to.level("best_time", &mut self.record.time);
        to.level("best_coins", &mut self.record.coins);
        to.level("perfect", &mut self.record.perfect);
        to.level("best_wave", &mut self.record.wave);
        to.level("par", &mut self.par);
    }
}

impl LabelRow {
    pub fn new(label: &Label) -> Self {
        let row = |kind, text, number| Self {
            kind: Name::known(kind),
            source: label.source,
            at: label.at,
            text,
            number,
            ..Self::default()
        };
        match label.kind {
            LabelKind::Text(ref text) => row("text", text.to_string(), 0),
            LabelKind::Speech {
                ref speaker,
                ref text,
            } => row("speech", format!("{speaker}\n{text}"), 0),
            LabelKind::Remaining(enemies) => row("remaining", String::new(), enemies),
            LabelKind::Usable(slot) => row("usable", String::new(), slot.index() as u32),
            LabelKind::NeedsKey(key) => row("needs_key", key.to_string(), 0),
            LabelKind::Gate {
                ref map,
                status,
                record,
                par,
                coins,
            } => Self {
                status: Some(status),
                record,
                par,
                ..row("gate", spell_path(&map.path), coins)
            },
        }
    }

    pub fn label(self, find_map: impl FnOnce(&str) -> Option<Arc<Map>>) -> Option<Label> {
        let Self {
            kind,
            source,
            at,
            text,
            number,
            status,
            record,
            par,
        } = self;
        let kind = match &*kind {
            "text" => LabelKind::Text(text.into()),
            "speech" => {
                let (speaker, text) = text.split_once('\n')?;
                LabelKind::Speech {
                    speaker: speaker.into(),
                    text: text.into(),
                }
            }
            "remaining" => LabelKind::Remaining(number),
            "usable" => LabelKind::Usable(Slot::new(number as usize)?),
            "needs_key" => LabelKind::NeedsKey(text.parse().ok()?),
            "gate" => LabelKind::Gate {
                map: find_map(&text)?,
                status: status?,
                record,
                par,
                coins: number,
            },
            _ => return None,
        };
        Some(Label { source, at, kind })
    }
}
