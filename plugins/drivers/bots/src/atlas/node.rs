//! The places of the atlas, and the ways between them.

use ochre_core::{Cell, SimId, V2};
use ochre_nav::{Cost, Fuel};

use crate::stride::Stride;

/// A node's place in the atlas.
pub type NodeId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtlasNode {
    /// With the feet in that cell, on a floor or a spring.
    Standing(Cell),
    /// On or beside a shaped tile, in a cell of half a tile's size, so that the two sides of a thin
    /// wall are two places.
    Perched(Cell),
    /// On a ladder or in water.
    Climbing(Cell),
    /// On the left end (-1), middle or right end of a lift, at one stage of its lap.
    Riding { lift: u16, stage: u16, part: i8 },
    /// Moving freely through that cell.
    Crossing(Craft, Cell),
    /// Touching an object. Only a teleporter leads on from here.
    Touching(SimId),
}

/// The ways of moving that go in any direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Craft {
    /// On foot, seen from above.
    TopDown,
    Jetpack,
    Lander,
}

impl AtlasNode {
    pub fn craft(self) -> Option<Craft> {
        match self {
            AtlasNode::Crossing(craft, _) => Some(craft),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct AtlasPlace {
    pub node: AtlasNode,
    /// Where a body's bottom centre is.
    pub at: V2,
    /// None until it has been surveyed.
    pub edges: Option<Vec<Edge>>,
    /// The strides that end here, by the node that they leave and their index there.
    pub arrivals: Vec<(NodeId, u16)>,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub to: NodeId,
    /// Its time, whatever state the props are in.
    pub cost: Cost,
    pub way: Way,
    pub marks: Vec<Mark>,
}

impl Edge {
    /// One that meets no door, block or hazard.
    pub fn unmarked(to: NodeId, cost: Cost, way: Way) -> Self {
        Self {
            to,
            cost,
            way,
            marks: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Stride(Stride),
    /// Standing on a lift while it moves on.
    Ride,
    Cross {
        burns: Fuel,
    },
    Teleport(SimId),
    /// Between feet and a craft, or resting to refuel.
    Change,
}

/// How an edge depends on an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It stands on it or bumps it, so the edge goes when the object does.
    Against(SimId),
    /// It passes through it for that many ticks.
    Through(SimId, u16),
}

impl Mark {
    pub fn through(self) -> Option<SimId> {
        match self {
            Mark::Through(id, _) => Some(id),
            Mark::Against(_) => None,
        }
    }
}
