//! What happens on one tick only: cues and news.

use ochre_core::{Angle, CueKind, Name, PlayerName, SimId, Slot, V2};
use ochre_scene::{Cue, News};

use crate::columns::{ColumnVisitor, TableRow};

#[derive(Default)]
pub struct CueRow {
    kind: Option<CueKind>,
    subject: Name,
    source: SimId,
    at: V2,
    /// From `at` to `to`.
    reach: V2,
    angle: Angle,
    is_verdict: bool,
}

impl TableRow for CueRow {
    const TABLE: &'static str = "cues";

    fn columns(&mut self, to: &mut impl ColumnVisitor) {
        to.word("kind", &mut self.kind);
        to.word("subject", &mut self.subject);
        to.level("source", &mut self.source);
        to.point(["x", "y"], &mut self.at);
        to.point(["reach_x", "reach_y"], &mut self.reach);
        to.level("angle", &mut self.angle);
        to.level("verdict", &mut self.is_verdict);
    }
}

impl CueRow {
    pub fn new(
        Cue {
            kind,
            subject,
            source,
            at,
            to,
            angle,
            is_verdict,
        }: Cue,
    ) -> Self {
        Self {
            kind: Some(kind),
            subject,
            source,
            at,
            reach: to - at,
            angle,
            is_verdict,
        }
    }

    pub fn cue(self) -> Option<Cue> {
        let Self {
            kind,
            subject,
            source,
            at,
            reach,
            angle,
            is_verdict,
        } = self;
        Some(Cue {
            kind: kind?,
            subject,
            source,
            at,
            to: at + reach,
            angle,
            is_verdict,
        })
    }
}

#[derive(Default)]
pub struct NewsRow {
    kind: Name,
    slot: Slot,
    name: PlayerName,
    killer: Option<Slot>,
    by: Name,
}

impl TableRow for NewsRow {
    const TABLE: &'static str = "news";

    fn columns(&mut self, to: &mut impl ColumnVisitor) {
        to.word("kind", &mut self.kind);
        to.level("slot", &mut self.slot);
        to.word("name", &mut self.name);
        to.level("killer", &mut self.killer);
        to.word("by", &mut self.by);
    }
}

impl NewsRow {
    pub fn new(news: &News) -> Option<Self> {
        let row = |kind| Self {
            kind: Name::known(kind),
            ..Self::default()
        };
        match *news {
            News::Joined(slot) => Some(Self {
                slot,
                ..row("joined")
            }),
            News::Left(name) => Some(Self {
                name,
                ..row("left")
            }),
            News::Killed { victim, killer, by } => Some(Self {
                slot: victim,
                killer,
                by,
                ..row("killed")
            }),
            // Watching a run achieves nothing.
            News::Achieved(_) => None,
        }
    }

    pub fn news(self) -> Option<News> {
        match &*self.kind {
            "joined" => Some(News::Joined(self.slot)),
            "left" => Some(News::Left(self.name)),
            "killed" => Some(News::Killed {
                victim: self.slot,
                killer: self.killer,
                by: self.by,
            }),
            _ => None,
        }
    }
}
