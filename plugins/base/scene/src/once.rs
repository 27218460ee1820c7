//! Lets each effect or sound through once, however often its tick is run.

use ochre_core::Tick;

/// A rollback that moves something by up to this many ticks does not make it a new one.
const DRIFT: u32 = 8;

/// `Identity` is what a cue keeps when a rollback moves it.
pub struct Once<Identity> {
    played: Vec<Played<Identity>>,
    confirmed: Option<Tick>,
}

struct Played<Identity> {
    identity: Identity,
    tick: Tick,
    /// Its tick was rolled back, and the new run has not made it yet.
    undone: bool,
}

impl<Identity> Default for Once<Identity> {
    fn default() -> Self {
        Self {
            played: Vec::new(),
            confirmed: None,
        }
    }
}

impl<Identity: PartialEq> Once<Identity> {
    /// Those of one run of `tick` that no earlier run made.
    pub fn fresh<T>(
        &mut self,
        tick: Tick,
        made: impl Iterator<Item = T>,
        identify: impl Fn(&T) -> Identity,
    ) -> Vec<T> {
        // Only another match, or a replay wound back, goes over confirmed ticks.
        if Some(tick) < self.confirmed {
            *self = Self::default();
        }
        for played in &mut self.played {
            played.undone |= played.tick >= tick;
        }
        made.filter(|one| self.admit(identify(one), tick)).collect()
    }

    /// Notes that `tick` is final, and forgets what no rollback can make again.
    pub fn confirm(&mut self, tick: Tick) {
        self.confirmed = Some(tick);
        self.played.retain(|played| (tick - played.tick).0 <= DRIFT);
    }

    fn admit(&mut self, identity: Identity, tick: Tick) -> bool {
        let earlier = self.played.iter().position(|played| {
            played.undone && played.identity == identity && played.tick.0.abs_diff(tick.0) <= DRIFT
        });
        let played = Played {
            identity,
            tick,
            undone: false,
        };
        match earlier {
            Some(index) => self.played[index] = played,
            None => self.played.push(played),
        }
        earlier.is_none()
    }
}
