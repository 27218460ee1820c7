//! How plugins say what is state, and what is not.

use bevy_app::prelude::*;
use bevy_ecs::{component::Mutable, prelude::*};
use bevy_ggrs_snapshots::{SnapshotAppExt, SnapshotRegistrar};
use bevy_state::state::FreelyMutableState;
use ochre_core::SimId;

use super::{Section, Value};

/// Registers state. Call it beside the type's definition.
pub trait RollbackApp {
    /// For entities that have a [`SimId`].
    fn rollback_component<C: Value + Component<Mutability = Mutable>>(
        &mut self,
        section: Section,
    ) -> &mut Self;

    /// Also inserts the resource. It goes back to its default when a level begins or, in
    /// [`Section::Match`], when a match does.
    fn rollback_resource<R: Value + Default + Resource<Mutability = Mutable>>(
        &mut self,
        section: Section,
    ) -> &mut Self;

    /// For a Bevy state whose transitions are applied before the tick ends.
    fn rollback_state<S: Value + Default + FreelyMutableState>(
        &mut self,
        section: Section,
    ) -> &mut Self;

    /// Inserts a resource that ticks write but that needs no rollback: a queue that is drained
    /// within the tick, something derived from the state, or an output that no rule reads.
    ///
    /// The sync test fails when a tick writes a resource that is neither this nor registered.
    fn scratch_resource<R: Resource + FromWorld>(&mut self) -> &mut Self;

    /// Adds a message that ticks write for others to read. A tick that is run again writes it again.
    fn scratch_message<M: Message>(&mut self) -> &mut Self;
}

impl RollbackApp for App {
    fn rollback_component<C: Value + Component<Mutability = Mutable>>(
        &mut self,
        section: Section,
    ) -> &mut Self {
        registrar(self).section(section.id()).component::<C>();
        self
    }

    fn rollback_resource<R: Value + Default + Resource<Mutability = Mutable>>(
        &mut self,
        section: Section,
    ) -> &mut Self {
        registrar(self).section(section.id()).resource::<R>();
        self
    }

    fn rollback_state<S: Value + Default + FreelyMutableState>(
        &mut self,
        section: Section,
    ) -> &mut Self {
        registrar(self).section(section.id()).state::<S>();
        self
    }

    fn scratch_resource<R: Resource + FromWorld>(&mut self) -> &mut Self {
        registrar(self).scratch_resource::<R>();
        self.init_resource::<R>()
    }

    fn scratch_message<M: Message>(&mut self) -> &mut Self {
        self.add_message::<M>().scratch_resource::<Messages<M>>()
    }
}

fn registrar(app: &mut App) -> SnapshotRegistrar<'_, SimId> {
    app.register_for_snapshots()
}
