//! The game's types as the numbers and words of a stream of scenes.
//!
//! Reading accepts anything, and gives values that the front can do arithmetic on safely.

use std::fmt::Write;

use ochre_core::{
    Angle, Buttons, CueKind, DrawLayer, Facing, Fx, LevelId, LevelPhase, Name, PlayerName, Results,
    SimId, Slot, Team, Tick, Ticks, px,
};
use ochre_files::AssetPath;
use ochre_scene::{GateStatus, Marks, Pose, Share, Tint};

/// Beyond any level, and near enough that adding a few positions cannot overflow.
const FAR: Fx = px(1 << 17);

pub trait Number {
    fn to_cell(&self) -> i32;
    fn from_cell(cell: i32) -> Self;
}

macro_rules! numbers {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl Number for $type {
            #[inline]
            fn to_cell(&self) -> i32 {
                ($to as fn($type) -> i32)(*self)
            }

            #[inline]
            fn from_cell(cell: i32) -> Self {
                ($from as fn(i32) -> $type)(cell)
            }
        }
    )*};
}

numbers! {
    bool: i32::from, |cell| cell != 0;
    u8: i32::from, |cell| cell as u8;
    u16: i32::from, |cell| cell as u16;
    u32: |count| count as i32, |cell| cell.max(0) as u32;
    i32: |value| value, |cell| cell;
    Fx: Fx::to_bits, |cell| Fx::from_bits(cell).clamp(-FAR, FAR);
    Angle: Angle::steps, Angle::from_steps;
    Team: |team| team.0.into(), |cell| Team(cell as u8);
    Share: |share| share.0.into(), |cell| Share(cell as u8);
    Tick: |tick| tick.0 as i32, |cell| Tick(u32::from_cell(cell));
    Ticks: |ticks| ticks.0 as i32, |cell| Ticks(u32::from_cell(cell));
    SimId: |id| id.0 as i32, |cell| SimId(cell as u32);
    LevelId: |id| id.0.into(), |cell| LevelId(cell as u16);
    Slot: |slot| slot.index() as i32, |cell| Slot::new(cell as usize).unwrap_or_default();
}

/// Zero is none.
impl<T: Number> Number for Option<T> {
    #[inline]
    fn to_cell(&self) -> i32 {
        self.as_ref()
            .map_or(0, |value| value.to_cell().wrapping_add(1))
    }

    fn from_cell(cell: i32) -> Self {
        (cell != 0).then(|| T::from_cell(cell.wrapping_sub(1)))
    }
}

pub trait Word: Sized {
    fn spell(&self, text: &mut String);
    /// None for a word that this game does not know.
    fn read(text: &str) -> Option<Self>;
}

macro_rules! words {
    ($spell:expr => $($type:ty),*) => {$(
        impl Word for $type {
            #[inline]
            fn spell(&self, text: &mut String) {
                text.push_str(($spell as fn(&$type) -> &str)(self));
            }

            fn read(text: &str) -> Option<Self> {
                text.parse().ok()
            }
        }
    )*};
}

words!(|word| word.into() => DrawLayer, Facing, GateStatus, LevelPhase, Pose);
words!(|word| word => Name, String);

macro_rules! flag_words {
    ($($type:ty),*) => {$(
        impl Word for $type {
            #[inline]
            fn spell(&self, text: &mut String) {
                self.iter_names().for_each(|(name, _)| text.extend([name, " "]));
            }

            fn read(text: &str) -> Option<Self> {
                Some(text.split(' ').filter_map(Self::from_name).collect())
            }
        }
    )*};
}

flag_words!(Buttons, Marks);

impl Word for CueKind {
    fn spell(&self, text: &mut String) {
        text.push_str(self);
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok().map(Self)
    }
}

impl Word for Results {
    fn spell(&self, text: &mut String) {
        match self {
            Results::Level => text.push_str("level"),
            Results::Points(unit) => text.extend(["points ", unit]),
            Results::Waves => text.push_str("waves"),
        }
    }

    fn read(text: &str) -> Option<Self> {
        match text {
            "level" => Some(Results::Level),
            "waves" => Some(Results::Waves),
            _ => text
                .strip_prefix("points ")?
                .parse()
                .ok()
                .map(Results::Points),
        }
    }
}

impl Word for PlayerName {
    fn spell(&self, text: &mut String) {
        text.push_str(self);
    }

    fn read(text: &str) -> Option<Self> {
        Some(Self::new(text))
    }
}

impl Word for Tint {
    fn spell(&self, text: &mut String) {
        let written = match *self {
            Tint::Named(name) => write!(text, "named {name}"),
            Tint::Rgb([r, g, b]) => write!(text, "rgb {}", u32::from_be_bytes([0, r, g, b])),
            Tint::Player(colour) => write!(text, "player {colour}"),
        };
        written.expect("a string takes any text");
    }

    fn read(text: &str) -> Option<Self> {
        match text.split_once(' ')? {
            ("named", name) => name.parse().ok().map(Tint::Named),
            ("rgb", number) => {
                let [_, rgb @ ..] = number.parse::<u32>().ok()?.to_be_bytes();
                Some(Tint::Rgb(rgb))
            }
            ("player", colour) => colour.parse().ok().map(Tint::Player),
            _ => None,
        }
    }
}

/// A path as a replay names it.
pub fn spell_path(path: &AssetPath) -> String {
    match path {
        AssetPath::Game(path) => format!("game:{path}"),
        AssetPath::Custom(path) => format!("custom:{path}"),
    }
}

/// The inverse of [`spell_path`].
pub fn parse_path(text: &str) -> Option<AssetPath> {
    match text.split_once(':')? {
        ("game", path) => Some(AssetPath::Game(path.into())),
        ("custom", path) => Some(AssetPath::Custom(path.into())),
        _ => None,
    }
}

/// The empty word is none.
impl<T: Word> Word for Option<T> {
    #[inline]
    fn spell(&self, text: &mut String) {
        self.iter().for_each(|word| word.spell(text));
    }

    fn read(text: &str) -> Option<Self> {
        Some(if text.is_empty() { None } else { T::read(text) })
    }
}

impl Word for Vec<Name> {
    fn spell(&self, text: &mut String) {
        self.iter().for_each(|name| text.extend([name, "\n"]));
    }

    fn read(text: &str) -> Option<Self> {
        text.lines().take(256).map(Name::read).collect()
    }
}
