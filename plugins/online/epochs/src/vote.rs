//! Chooses the state that the next epoch starts from.

use crate::{Desync, MachineId, StateId, message::Vote};

pub(crate) struct VoteResult {
    pub start: Option<StateId>,
    pub source: MachineId,
    pub desyncs: Vec<Desync>,
}

/// Picks the hash log that extends most of the others, from `votes` in order of seniority.
///
/// Without a desync that is the newest, so no confirmed tick is taken back. After one it is the
/// majority's newest, and a tie goes to the side of the most senior member.
pub(crate) fn decide(votes: &[(MachineId, &Vote)]) -> Option<VoteResult> {
    let voters = || votes.iter().filter(|(_, vote)| vote.can_vote);
    // `max_by_key` keeps the last of equals, which is the most senior once reversed.
    let &(source, winner) = votes.iter().rev().max_by_key(|(_, candidate)| {
        let backers: Vec<bool> = voters()
            .map(|(_, voter)| candidate.hash_log.extends(&voter.hash_log))
            .collect();
        let count = backers.iter().filter(|&&backs| backs).count();
        (
            count,
            backers,
            candidate.hash_log.last().map(|last| last.tick),
        )
    })?;
    let desyncs = voters().filter_map(|&(machine, vote)| {
        let tick = winner.hash_log.first_difference(&vote.hash_log)?;
        Some(Desync { machine, tick })
    });
    Some(VoteResult {
        start: winner.hash_log.last(),
        source,
        desyncs: desyncs.collect(),
    })
}
