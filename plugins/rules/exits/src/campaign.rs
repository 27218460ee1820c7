//! Progress through the campaign, and where each level leads.
//!
//! It starts as the host's and is then part of the shared state, so it outlives the host.

use std::{collections::BTreeMap, sync::Arc};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Flow, LevelId};
use ochre_level::Level;
use ochre_records::Record;
use ochre_scene::{Destinations, GateStatus, News};
use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, MatchContext, RollbackApp, Scores, Section, Timeline,
};
use serde::{Deserialize, Serialize};

use crate::ExitClass;

/// The match's own progress, on top of the host's records. It is kept from level to level.
#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Campaign {
    /// What has been achieved in this match.
    earned: Arc<BTreeMap<LevelId, Record>>,
    /// A player was put somewhere by hand, so nothing more counts.
    pub assisted: bool,
}

impl Campaign {
    /// The better of the host's record and what this match has achieved.
    pub fn record(&self, level: LevelId, context: &MatchContext) -> Record {
        let known = [&context.settings.records, &self.earned]
            .map(|records| records.get(&level).copied().unwrap_or_default());
        known[0].merged(known[1])
    }

    /// Adds to the present level's record, and tells each machine to save it once confirmed.
    pub fn achieve(
        &mut self,
        record: Record,
        context: &MatchContext,
        scores: &Scores,
        cues: &mut Cues,
    ) {
        if !self.assisted {
            let best = Arc::make_mut(&mut self.earned)
                .entry(context.current.id)
                .or_default();
            *best = best.merged(record);
            if !scores.unofficial {
                cues.news.push(News::Achieved(record));
            }
        }
    }

    /// Whether the host may go straight to a level. A story allows only those whose gates are open.
    pub fn allows(&self, level: LevelId, context: &MatchContext) -> bool {
        let has_gates = context.rules().campaign && context.settings.flow == Flow::Story;
        !has_gates
            || level == context.current.id
            || self.gate_status(level, context) != GateStatus::Locked
    }

    /// A level is open if none leads to it, if one that does is finished, or if it begins an area
    /// and over half of the area before is finished.
    pub fn gate_status(&self, level: LevelId, context: &MatchContext) -> GateStatus {
        let finished = |id| self.record(id, context).time.is_some();
        let mostly_finished = |area: &str| {
            let levels = context
                .content
                .levels()
                .filter(|(_, level)| level.area == area && is_stage(level));
            2 * levels.clone().filter(|(id, _)| finished(*id)).count() > levels.count()
        };
        let area = &context.content.level(level).area;
        let mut before = context
            .content
            .levels()
            .filter(|(id, other)| other.next == Some(level) && *id != level)
            .peekable();
        match self.record(level, context) {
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
        .scratch_resource::<Destinations>()
        .add_systems(Describe, list_destinations.in_set(DescribeSet::Status));
}

/// They change only between levels, or when the state is replaced.
fn list_destinations(
    context: MatchContext,
    campaign: Res<Campaign>,
    draft: Res<Draft>,
    timeline: Res<Timeline>,
    mut destinations: ResMut<Destinations>,
) {
    if timeline
        .present()
        .is_none_or(|last| last.scene.visit != draft.visit)
    {
        let levels = context.content.levels().map(|(id, _)| id);
        let is_overworld = context.level().has_gates() && context.rules().campaign;
        *destinations = Destinations {
            locked: levels
                .filter(|id| !campaign.allows(*id, &context))
                .collect(),
            can_skip: level_after(&context)
                .map_or(!is_overworld, |next| campaign.allows(next, &context)),
        };
    }
}

/// Where finishing the present level leads; nowhere at the end of a classic run.
pub fn level_after(context: &MatchContext) -> Option<LevelId> {
    let story = context.settings.flow == Flow::Story;
    // Classic knows an overworld only if the match began there.
    let mut candidates = context
        .content
        .levels()
        .take(if story { usize::MAX } else { 1 });
    let overworld = candidates
        .find(|(id, level)| level.has_gates() && *id != context.current.id)
        .map(|(id, _)| id);
    if story {
        overworld.or(context.level().next)
    } else {
        context.level().next.or(overworld)
    }
}

pub(crate) fn is_campaign(context: MatchContext) -> bool {
    context.rules().campaign
}

/// Whether it is a level that can be finished, and so counts towards its area.
fn is_stage(level: &Level) -> bool {
    level.objects().any(|(_, object)| object.is::<ExitClass>())
}
