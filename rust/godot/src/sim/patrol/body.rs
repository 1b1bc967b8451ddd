//! Keeps a guard and its body in the same place, whichever of them moves.

use enemy_attacks_core::patrol::{Guard, Rect, Terrain};
use glam::DVec2;
use godot::classes::PhysicsBody2D;
use godot::prelude::*;

use super::seen_level::SeenLevel;
use super::{to_core, to_godot};
use crate::characters::{Characters, Contacts, outline_2d};

/// Pixels by which a body may differ from where its floor took it, and still count as carried.
const CARRIED_WITHIN: f64 = 0.5;

pub struct Body {
    pub node: Gd<Node2D>,
    /// From the node's origin to the centre of its box.
    to_centre: DVec2,
    /// Where the node was last seen. Any other position is the game's doing.
    pub seen_at: Vector2,
    /// What the guard stood on at the end of its last step, and where that then was.
    pub floor: Option<(u64, Transform2D)>,
    contacts: Option<Contacts<PhysicsBody2D>>,
}

impl Body {
    pub fn new(node: Gd<Node2D>, bounds: Rect) -> Self {
        let seen_at = node.get_global_position();
        let contacts = node.clone().try_cast().ok().map(Contacts::new);
        Self { to_centre: bounds.centre() - to_core(seen_at), node, seen_at, floor: None, contacts }
    }

    /// Keeps the body, where the guard has it, from moving any of `characters`.
    pub fn spare(&mut self, guard: &Guard, characters: &Characters<PhysicsBody2D>) {
        if let Some(contacts) = &mut self.contacts {
            let bounds = guard.bounds();
            let outline = outline_2d(to_godot(bounds.centre()), to_godot(bounds.size()));
            contacts.follow(outline, guard.has_finished_dying(), characters);
        }
    }

    /// Moves the guard as the game has moved its body.
    pub fn follow_game(&mut self, guard: &mut Guard) {
        let moved = self.take_displacement();
        if moved != DVec2::ZERO {
            guard.teleport(moved);
            self.floor = None;
        }
    }

    /// Moves the guard as its floor has moved, unless the game has put it somewhere else.
    pub fn follow_floor(
        &mut self,
        guard: &mut Guard,
        terrain: &mut dyn Terrain,
        level: &mut SeenLevel,
    ) {
        let Some(carried) = self.floor_displacement(guard, level).filter(|it| *it != DVec2::ZERO)
        else {
            return;
        };
        let moved = self.take_displacement();
        // A child of its platform has been moved with it already.
        if moved == DVec2::ZERO || moved.distance(carried) < CARRIED_WITHIN {
            guard.carry(carried, terrain);
        } else {
            guard.teleport(moved);
        }
    }

    pub fn note_floor(&mut self, guard: &mut Guard, level: &mut SeenLevel) {
        let floor = guard.floor().and_then(|id| Some((id, level.floor(id)?)));
        guard.set_floor_is_fixed(floor.is_some_and(|(_, it)| it.is_in_tree && !it.travels));
        self.floor = floor.map(|(id, floor)| (id, floor.place));
    }

    /// Whether its floor has moved since its last step.
    pub fn has_moving_floor(&self, guard: &Guard, level: &mut SeenLevel) -> bool {
        self.floor_displacement(guard, level).is_some()
    }

    /// Where the node belongs, if that is not where it is.
    pub fn destination(&self, guard: &Guard) -> Option<Vector2> {
        Some(to_godot(guard.bounds().centre() - self.to_centre)).filter(|&it| it != self.seen_at)
    }

    fn take_displacement(&mut self) -> DVec2 {
        let position = self.node.get_global_position();
        if !position.is_finite() {
            return DVec2::ZERO;
        }
        to_core(position) - to_core(std::mem::replace(&mut self.seen_at, position))
    }

    fn floor_displacement(&self, guard: &Guard, level: &mut SeenLevel) -> Option<DVec2> {
        let (id, was) = self.floor?;
        let is = level.floor(id)?.place;
        let feet = to_godot(guard.bounds().feet());
        (is != was && was.determinant().is_normal())
            .then(|| to_core(is * (was.affine_inverse() * feet) - feet))
            .filter(|moved| moved.is_finite())
    }
}
