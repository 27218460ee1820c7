//! Everything that other crates need to know of a mode. They ask these rules, and never its name.

use std::num::NonZeroU8;

use ochre_core::{Mode, Name, Results, Slot, Team};

/// How a mode is played.
///
/// ```
/// use ochre_core::Mode;
/// use ochre_level::{ModeRules, Teams};
///
/// const TAG: ModeRules = ModeRules {
///     teams: Teams::TWO,
///     bodies_block: false,
///     ..ModeRules::versus(Mode::named("tag"), "arena_wreck")
/// };
/// assert!(TAG.kills_score);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ModeRules {
    /// Its name. The menus show the message `mode-NAME`.
    pub mode: Mode,
    /// A level suits it if it has an object of any of these classes.
    pub classes: &'static [&'static str],
    /// The level that it starts on when none is named.
    pub first_level: &'static str,
    /// Whether levels have their exits and gates, and lead on as the campaign does. If not, the
    /// match goes round the levels that suit the mode.
    pub campaign: bool,
    /// Who hurts whom.
    pub teams: Teams,
    /// Whether living players are in each other's way.
    pub bodies_block: bool,
    /// Where a life begins.
    pub starts: StartRule,
    /// How the dead return.
    pub respawn: Respawn,
    /// How pickups return.
    pub restock: Restock,
    /// Whether enemies seek the players from the start.
    pub enemies_roused: bool,
    /// Whether killing a rival wins a point, and killing oneself or a teammate loses one.
    pub kills_score: bool,
    /// What it is played for.
    pub results: Results,
    /// What bots want.
    pub bots: BotAim,
}

impl ModeRules {
    /// The rules of a deathmatch, for a mode to start from.
    pub const fn versus(mode: Mode, first_level: &'static str) -> Self {
        Self {
            mode,
            classes: &["spawn"],
            first_level,
            campaign: false,
            teams: Teams::Each,
            bodies_block: true,
            starts: StartRule::Scattered,
            respawn: Respawn::Timed,
            restock: Restock::Timed,
            enemies_roused: false,
            kills_score: true,
            results: Results::Points(Name::known("frag")),
            bots: BotAim::Rivals,
        }
    }
}

/// How players are divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Teams {
    /// Everyone is a team of their own.
    Each,
    /// There are this many.
    Count(NonZeroU8),
}

impl Teams {
    /// Everyone is on one side.
    pub const ONE: Teams = Teams::Count(NonZeroU8::MIN);
    /// There are two sides.
    pub const TWO: Teams = Teams::Count(NonZeroU8::MIN.saturating_add(1));

    /// The team of the player in `slot`. Those who have `chosen` none are dealt out in turn.
    #[inline]
    pub fn of(self, slot: Slot, chosen: Option<Team>) -> Team {
        match self {
            Teams::Each => Team(slot.into()),
            Teams::Count(count) => Team(chosen.map_or(slot.into(), |team| team.0) % count),
        }
    }
}

/// Where a life begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartRule {
    /// At the newest checkpoint, or else at the level's `start`.
    Together,
    /// At a `spawn` that nobody is near.
    Scattered,
}

/// How the dead return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Respawn {
    /// After a delay. For a player alone, the whole world goes back to the last checkpoint.
    Checkpoint,
    /// After a delay, and protected for a moment.
    Timed,
    /// When the mode revives them, and protected for a moment.
    WhenRevived,
}

/// How pickups return. Coins and keys never do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restock {
    /// Only weapons and jetpacks do, as a level may need them and a new life has none.
    Essentials,
    /// After a delay.
    Timed,
    /// When the mode puts them back.
    ByMode,
}

/// What bots want. They always fight whom they meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotAim {
    /// To reach the exit, or to cover a person who is going there.
    Exit,
    /// To hunt the other teams down.
    Rivals,
    /// To keep moving, or to cover a person.
    Survive,
    /// To stand in the nearest object of this class.
    Hold(&'static str),
}
