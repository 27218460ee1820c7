//! How an enemy gets about. Each gait is a type that its plugin registers under a name.

use std::{
    collections::BTreeMap,
    fmt::Debug,
    hash::{Hash, Hasher},
    sync::Arc,
};

use ochre_core::{Accel, Axis, Facing, Fx, Speed, Tick, Ticks, V2, stable_hash};
use ochre_files::{parse_ron, suggestion};
use ochre_physics::Body;
use ron::value::RawValue;
use serde::de::DeserializeOwned;

/// A way of moving. Its fields are those that `enemies.ron` gives after its name.
///
/// A gait has no state of its own, so it needs no rollback.
///
/// ```
/// use ochre_core::{Speed, V2};
/// use ochre_tuning::{Gait, Gaits, Situation};
///
/// /// Written as `gait: Flee(speed: 60)`.
/// #[derive(Debug, Hash, serde::Deserialize)]
/// struct Flee {
///     speed: Speed,
/// }
///
/// impl Gait for Flee {
///     fn steer(&self, situation: &Situation) -> V2 {
///         match situation.target {
///             Some(offset) => situation.walk(-offset, self.speed.0),
///             None => V2::ZERO,
///         }
///     }
/// }
///
/// // A plugin does this with `app.add_gait::<Flee>("Flee")`.
/// assert!(Gaits::default().add::<Flee>("Flee"));
/// ```
pub trait Gait: Debug + Send + Sync + 'static {
    /// What an enemy with this gait can do. By default it walks.
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    /// The velocity that the enemy wants. One on foot stands still while it attacks, unasked.
    fn steer(&self, situation: &Situation) -> V2;
}

/// What the rules that all enemies share need to know of a gait.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    /// What holds it up.
    pub locomotion: Locomotion,
    /// How fast it jumps at a wall in its way, if it does.
    pub jump: Option<Speed>,
    /// How it leaps at a target that none of its attacks reaches, if it does.
    pub pounce: Option<Pounce>,
    /// What it does once it has seen a player, or been hurt.
    pub pursuit: Pursuit,
}

impl Abilities {
    /// Whether it flies.
    #[inline]
    pub fn flies(&self) -> bool {
        matches!(self.locomotion, Locomotion::Fly(_))
    }
}

/// How an enemy's body is moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locomotion {
    /// It never moves, and needs no floor.
    Fixed,
    /// It has weight, and keeps off ledges until it is roused.
    #[default]
    Walk,
    /// It flies, with this thrust.
    Fly(Accel),
}

/// A telegraphed leap.
#[derive(Clone, Copy, Debug)]
pub struct Pounce {
    /// The most that it goes sideways.
    pub speed: Speed,
    /// How fast it leaves the ground.
    pub jump: Speed,
    /// How long it crouches first.
    pub windup: Ticks,
}

/// Whether an enemy follows players who are out of its sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pursuit {
    /// Only where the mode has every enemy do so.
    #[default]
    Never,
    /// It follows them.
    Alone,
    /// It follows them, and rouses the others of its kind nearby.
    Pack,
}

/// What an enemy knows when it steers.
pub struct Situation<'a> {
    /// Its own body.
    pub body: &'a Body,
    /// The side that it faces. It turns only when it thinks.
    pub facing: Facing,
    /// From its centre to that of the player whom it has picked.
    pub target: Option<V2>,
    /// Finds the way round walls to the nearest player. None unless it is roused.
    pub way: Option<&'a dyn Fn() -> V2>,
    /// False in a top-down level.
    pub gravity: bool,
    /// The present tick.
    pub now: Tick,
}

impl Situation<'_> {
    /// The velocity for going `towards` on foot.
    #[inline]
    pub fn walk(&self, towards: V2, speed: Fx) -> V2 {
        match self.gravity {
            true => V2::along(Axis::X, towards.x.clamp(-speed, speed)),
            false => towards.capped(speed),
        }
    }

    /// The velocity for following the way on foot; zero if it is not roused.
    #[inline]
    pub fn seek(&self, speed: Fx) -> V2 {
        self.way.map_or(V2::ZERO, |way| self.walk(way(), speed))
    }
}

/// A gait with the numbers that a tuning file gave it.
#[derive(Debug)]
pub struct TunedGait {
    /// Its [`Gait::abilities`].
    pub abilities: Abilities,
    gait: Arc<dyn Gait>,
    hash: u64,
}

impl TunedGait {
    /// Its [`Gait::steer`].
    #[inline]
    pub fn steer(&self, situation: &Situation) -> V2 {
        self.gait.steer(situation)
    }
}

impl Hash for TunedGait {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// The gaits that a tuning file may name.
#[derive(Clone, Debug, Default)]
pub struct Gaits(BTreeMap<&'static str, fn(&str, &str) -> Result<TunedGait, String>>);

impl Gaits {
    /// Returns false if the name was taken.
    pub fn add<G: Gait + Hash + DeserializeOwned>(&mut self, name: &'static str) -> bool {
        let read = |name: &str, fields: &str| {
            let gait: G = parse_ron(fields.as_bytes())?;
            let abilities = gait.abilities();
            let hash = stable_hash(&(name, &gait));
            Ok(TunedGait {
                abilities,
                gait: Arc::new(gait),
                hash,
            })
        };
        self.0.insert(name, read).is_none()
    }

    /// Their names, in order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// Reads a value such as `Guard(speed: 36)`, which is part of `file`.
    pub(crate) fn read(&self, value: &RawValue, file: &str) -> Result<TunedGait, String> {
        let value = value.trim().get_ron();
        let fields =
            value.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
        let name = &value[..value.len() - fields.len()];
        let read = |lines_before: usize| {
            let Some(read) = self.0.get(name) else {
                let nearest = suggestion(name, self.names());
                return Err(format!(
                    "line {}: the gait `{name:.40}` is unknown{nearest}",
                    lines_before + 1
                ));
            };
            let fields = if fields.is_empty() { "()" } else { fields };
            read(name, &("\n".repeat(lines_before) + fields))
        };
        // An error gives its line in the file, which is worth searching for only then.
        read(0).or_else(|_| read(file[..file.find(value).unwrap_or(0)].matches('\n').count()))
    }
}
