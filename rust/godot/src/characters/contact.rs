//! What keeps one enemy's body from pushing, carrying or blocking characters.

use godot::prelude::*;

use super::{Characters, Dimension, Outline};
use crate::scene;

/// Metres of overlap that are the engine's own margin.
const MARGIN: f32 = 0.002;
/// Metres from its body at which a character has got clear of it.
const CLEAR: f32 = 0.02;
/// A character may be about to stand on it within this many metres.
pub const WITHIN_A_TICK: f32 = 0.3;
/// A character whose feet are less than this above the enemy's cannot be standing on it.
const LOWEST_PERCH: f32 = 0.05;

/// All of it is undone when this is dropped.
pub struct Contacts<B: Dimension> {
    body: Gd<B>,
    rid: Rid,
    outline: Option<Outline>,
    /// The characters that it has moved into. Each has a collision exception for it.
    passing: Vec<Gd<B>>,
    is_static: bool,
    is_corpse: bool,
}

impl<B: Dimension> Contacts<B> {
    pub fn new(body: Gd<B>) -> Self {
        let rid = B::rid(&body);
        Self { body, rid, outline: None, passing: Vec::new(), is_static: false, is_corpse: false }
    }

    /// Call it whenever the body may have moved, before any character does.
    ///
    /// A character that the body moves into passes through it until the two are apart. One that
    /// walks into the body is stopped by it as ever.
    pub fn follow(&mut self, outline: Outline, is_corpse: bool, characters: &Characters<B>) {
        let before = self.outline.replace(outline);
        let mut near =
            characters.near(outline.origin, outline.extent.reach() + WITHIN_A_TICK).peekable();
        let is_untouched = near.peek().is_none() && self.passing.is_empty() && !self.is_static;
        if (is_untouched && is_corpse == self.is_corpse) || !self.body.is_instance_valid() {
            return;
        }
        let feet = outline.origin.y + outline.extent.centre.y - outline.extent.size.y / 2.0;
        let (mut left_behind, mut has_rider) = (std::mem::take(&mut self.passing), false);
        for (character, extent) in near {
            let gaps = outline.gaps(character.centre, &extent);
            let gap = gaps.x.max(gaps.y);
            has_rider |= gap < WITHIN_A_TICK
                && character.centre.y - extent.size.y / 2.0 > feet + LOWEST_PERCH;
            let has_closed_in = || {
                let earlier = before.map(|before| before.gaps(character.centre, &extent));
                earlier.is_none_or(|it| gaps.x < it.x - 1e-5 || gaps.y < it.y - 1e-5)
            };
            let other = &character.body;
            match left_behind
                .iter()
                .position(|known| known.instance_id_unchecked() == other.instance_id())
            {
                Some(index) if gap < CLEAR => self.passing.push(left_behind.swap_remove(index)),
                None if gap < -MARGIN && has_closed_in() => self.pass(other),
                _ => {}
            }
        }
        self.part_from(&left_behind);
        self.set_static(has_rider);
        self.set_corpse(is_corpse);
    }

    /// Whether it has nothing to undo.
    pub fn is_idle(&self) -> bool {
        self.passing.is_empty() && !self.is_static && !self.is_corpse
    }

    fn pass(&mut self, character: &Gd<B>) {
        // An exception that the game has made is the game's to end.
        if B::space(character) == B::space(&self.body) && !B::passes(character, &self.body) {
            B::set_passes(character, self.rid, true);
            self.passing.push(character.clone());
        }
    }

    fn part_from(&self, characters: &[Gd<B>]) {
        for character in characters.iter().filter_map(scene::alive) {
            B::set_passes(&character, self.rid, false);
        }
    }

    fn set_static(&mut self, is_static: bool) {
        if std::mem::replace(&mut self.is_static, is_static) != is_static {
            B::set_static(&self.body, is_static);
        }
    }

    fn set_corpse(&mut self, is_corpse: bool) {
        if std::mem::replace(&mut self.is_corpse, is_corpse) != is_corpse {
            B::set_on_layers(&self.body, !is_corpse);
        }
    }
}

impl<B: Dimension> Drop for Contacts<B> {
    fn drop(&mut self) {
        self.part_from(&self.passing);
        if self.body.is_instance_valid() {
            self.set_static(false);
            self.set_corpse(false);
        }
    }
}
