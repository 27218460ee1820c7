//! Areas that a view keeps within. The rules only say where they are, and whether they are on.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::V2;
use ochre_level::{Class, Extent, ObjectReader};
use ochre_scene::{Marks, Thing};
use ochre_sim::{Draft, MatchContext};
use serde::{Deserialize, Serialize};

use crate::{
    Switches,
    prop::{BEHIND, Props, add_prop, add_prop_class},
};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
struct CameraZone;

#[derive(Hash)]
struct CameraClass;

impl Class for CameraClass {
    const NAMES: &[&str] = &["camera"];
    const YIELDS: bool = true;

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Drawn(V2::px(640, 360));
        object.traits.look = None;
        object.traits.switchable = true;
        Self
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<CameraZone, _>(app, describe);
    add_prop_class(app, |_: &CameraClass, _| (BEHIND, CameraZone));
}

fn describe(
    context: MatchContext,
    switches: Res<Switches>,
    zones: Props<CameraZone>,
    mut draft: ResMut<Draft>,
) {
    draft
        .things
        .extend(zones.iter().filter_map(|(&id, body, presence, _)| {
            let object = context
                .object(id)
                .filter(|object| switches.enables(object))?;
            Some(Thing {
                marks: Marks::CAMERA,
                ..Thing::new(id, object.class, body, presence)
            })
        }));
}
