//! Chooses the state that the next epoch starts from.

use crate::{Dispute, MachineId, Stamp, message::Report};

pub(crate) struct Verdict {
    pub start: Option<Stamp>,
    pub source: MachineId,
    pub disputes: Vec<Dispute>,
}

/// Picks the trail that extends most of the others, from `reports` in order of seniority.
///
/// Without a desync that is the newest, so no confirmed tick is taken back. After one it is the
/// majority's newest, and a tie goes to the side of the most senior member.
pub(crate) fn decide(reports: &[(MachineId, &Report)]) -> Option<Verdict> {
    let veterans = || reports.iter().filter(|(_, report)| report.veteran);
    // `max_by_key` keeps the last of equals, which is the most senior once reversed.
    let &(source, winner) = reports.iter().rev().max_by_key(|(_, candidate)| {
        let backers: Vec<bool> = veterans()
            .map(|(_, voter)| candidate.trail.extends(&voter.trail))
            .collect();
        let votes = backers.iter().filter(|&&backs| backs).count();
        (votes, backers, candidate.trail.last().map(|last| last.tick))
    })?;
    let disputes = veterans().filter_map(|&(machine, report)| {
        let tick = winner.trail.first_difference(&report.trail)?;
        Some(Dispute { machine, tick })
    });
    Some(Verdict {
        start: winner.trail.last(),
        source,
        disputes: disputes.collect(),
    })
}
