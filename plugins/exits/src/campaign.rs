//! Progress through the campaign, and where each level leads.
//!
//! It starts as the host's and is then part of the shared state, so it outlives the host.

use std::{collections::BTreeMap, sync::Arc};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Flow, LevelId, Mode};
use ochre_level::{Class, Level};
use ochre_scene::{Destinations, GateStatus, News, Record};
use ochre_sim::{Cues, Describe, DescribeSet, Draft, RollbackApp, Scores, Section, Site, Timeline};
use serde::{Deserialize, Serialize};

#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Campaign {
    /// What has been achieved in this match.
    earned: Arc<BTreeMap<LevelId, Record>>,
    /// A player was put somewhere by hand, so nothing more counts.
    pub assisted: bool,
}

impl Campaign {
    pub fn record(&self, level: LevelId, site: &Site) -> Record {
        let known = [&site.settings.records, &self.earned]
            .map(|records| records.get(&level).copied().unwrap_or_default());
        known[0].merged(known[1])
    }

    /// Adds to the present level's record, and tells each machine to save it once confirmed.
    pub fn achieve(&mut self, record: Record, site: &Site, scores: &Scores, cues: &mut Cues) {
        if !self.assisted {
            let best = Arc::make_mut(&mut self.earned)
                .entry(site.current.id)
                .or_default();
            *best = best.merged(record);
            if !scores.unofficial {
                cues.news.push(News::Achieved(record));
            }
        }
    }

    /// Whether the host may go straight to a level. A story allows only those whose gates are open.
    pub fn allows(&self, level: LevelId, site: &Site) -> bool {
        let has_gates = (site.settings.mode, site.settings.flow) == (Mode::Coop, Flow::Story);
        !has_gates
            || level == site.current.id
            || self.gate_status(level, site) != GateStatus::Locked
    }

    /// A level is open if none leads to it, if one that does is finished, or if it begins an area
    /// and over half of the area before is finished.
    pub fn gate_status(&self, level: LevelId, site: &Site) -> GateStatus {
        let finished = |id| self.record(id, site).time.is_some();
        let mostly_finished = |area: &str| {
            let levels = site
                .content
                .levels()
                .filter(|(_, level)| level.area == area && is_stage(level));
            2 * levels.clone().filter(|(id, _)| finished(*id)).count() > levels.count()
        };
        let area = &site.content.level(level).area;
        let mut before = site
            .content
            .levels()
            .filter(|(id, other)| other.next == Some(level) && *id != level)
            .peekable();
        match self.record(level, site) {
            Record { perfect: true, .. } => GateStatus::Perfect,
            Record { time: Some(_), .. } => GateStatus::Complete,
            _ if before.peek().is_none() => GateStatus::Ready,
            _ if before.any(|(id, other)| {
                finished(id) || other.area != *area && mostly_finished(&other.area)
            }) =>
            {
                GateStatus::Ready
            }
            _ => GateStatus::Locked,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_resource::<Campaign>(Section::Match)
        .init_resource::<Destinations>()
        .add_systems(Describe, list_destinations.in_set(DescribeSet::Status));
}

/// They change only between levels, or when the state is replaced.
fn list_destinations(
    site: Site,
    campaign: Res<Campaign>,
    draft: Res<Draft>,
    timeline: Res<Timeline>,
    mut destinations: ResMut<Destinations>,
) {
    if timeline
        .present()
        .is_none_or(|last| last.scene.visit != draft.visit)
    {
        let levels = site.content.levels().map(|(id, _)| id);
        let is_overworld = site.level().has_gates() && site.settings.mode == Mode::Coop;
        *destinations = Destinations {
            locked: levels.filter(|id| !campaign.allows(*id, &site)).collect(),
            can_skip: level_after(&site).map_or(!is_overworld, |next| campaign.allows(next, &site)),
        };
    }
}

/// Where finishing the present level leads; nowhere at the end of a classic run.
pub fn level_after(site: &Site) -> Option<LevelId> {
    let story = site.settings.flow == Flow::Story;
    // Classic knows an overworld only if the match began there.
    let mut candidates = site
        .content
        .levels()
        .take(if story { usize::MAX } else { 1 });
    let overworld = candidates
        .find(|(id, level)| level.has_gates() && *id != site.current.id)
        .map(|(id, _)| id);
    if story {
        overworld.or(site.level().next)
    } else {
        site.level().next.or(overworld)
    }
}

/// Whether it is a level that can be finished, and so counts towards its area.
fn is_stage(level: &Level) -> bool {
    level
        .objects()
        .any(|(_, object)| matches!(object.class, Class::Exit { .. } | Class::Orb { .. }))
}
