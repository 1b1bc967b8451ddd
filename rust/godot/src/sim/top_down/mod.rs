//! What a stage does differently for a fight that is seen from above: its level, and its drawing.

mod navigation;
mod walls;

use enemy_attacks_core::fight::EnemyId;
use godot::classes::World2D;

pub use walls::Walls;

use super::targets::TargetNodes;
use super::{Bindings, Drawing, Stage};
use crate::scene;
use crate::space::Floor2D;
use crate::view::overlay::{rings_of, words};
use crate::view::visuals::Note;

/// Of a crowd, `debug_draw` writes over only this many, and gives rings to fewer.
const MOST_NOTED: usize = 48;
const MOST_RINGED: usize = 6;
/// Metres beyond which a band is open-ended, and has no ring.
const FARTHEST_RING: f64 = 100.0;

impl Stage {
    /// `None` outside the tree, and in a 3D fight.
    pub(super) fn with_walls<T>(
        &self,
        action: impl FnOnce(&mut Walls, &TargetNodes) -> T,
    ) -> Option<T> {
        let floor = self.space().top_down()?;
        let Bindings { walls, targets, .. } = &mut *self.bindings.borrow_mut();
        if walls.is_none() {
            *walls = scene::from_id(floor.world).map(|world| Walls::new(&world, floor));
        }
        walls.as_mut().map(|walls| action(walls, targets))
    }

    /// One pass of the fight. `None` if that is in 3D.
    pub(super) fn advance_from_above(&self) -> Option<bool> {
        let world = scene::from_id::<World2D>(self.space().top_down()?.world);
        let goes_on =
            world.and_then(|world| world.get_direct_space_state()).and_then(|mut space| {
                self.with_walls(|walls, targets| {
                    self.fight_mut().advance(&mut walls::Level {
                        walls,
                        space: &mut space,
                        targets,
                    })
                })
            });
        Some(goes_on.unwrap_or(false))
    }

    pub(super) fn draw_from_above(&self, floor: Floor2D, seconds: f64, drawing: Drawing) {
        let notes = self.notes(drawing.debug_draw);
        // A game's own shot scenes run scripts, so the view is taken out of its cell meanwhile.
        let mut canvas = std::mem::take(&mut self.bindings.borrow_mut().canvas);
        {
            let (Bindings { shots, enemies, .. }, fight) =
                (&mut *self.bindings.borrow_mut(), &*self.fight());
            let style_of = |id| enemies.get(id)?.actor.style();
            canvas.gather((fight, floor), shots, (seconds, drawing.show_hazards), style_of);
            notes.into_iter().for_each(|note| canvas.add_note((fight, floor), note));
        }
        canvas.draw(floor);
        let _unused = std::mem::replace(&mut self.bindings.borrow_mut().canvas, canvas);
    }

    fn notes(&self, of_all: bool) -> Vec<Note> {
        let mut ids = Vec::from_iter(self.bindings.borrow().explained.iter().copied());
        let explained = ids.len();
        if of_all {
            let fight = self.fight();
            let others =
                fight.awake().filter(|(id, it)| !it.has_finished_dying() && !ids.contains(id));
            let others: Vec<_> = others.map(|(id, _)| id).take(MOST_NOTED).collect();
            ids.extend(others);
        }
        let note = |(rank, id)| self.note(id, rank < explained, rank < MOST_RINGED);
        ids.into_iter().enumerate().filter_map(note).collect()
    }

    fn note(&self, id: EnemyId, is_explained: bool, has_rings: bool) -> Option<Note> {
        let mut lines = Vec::new();
        if let Some(it) = is_explained.then(|| self.fight_mut().explain(id)).flatten() {
            let target =
                it.target.and_then(|it| self.target_node(it)).map(|it| it.get_name().to_string());
            lines.push(format!(
                "{}: {}",
                target.as_deref().unwrap_or("no target"),
                it.about_target
            ));
            lines.extend(it.attacks.iter().map(|attack| format!("{}: {}", attack.id, attack.text)));
        }
        let fight = self.fight();
        let enemy = fight.enemy(id).filter(|enemy| enemy.controls().present)?;
        lines.extend(words::defences(enemy).into_iter().chain([words::activity(enemy)]));
        let rings = rings_of(enemy, fight.settings().difficulty).into_iter();
        let rings = rings.filter(|ring| has_rings && ring.outer <= FARTHEST_RING);
        Some(Note { enemy: id, rings: rings.map(|ring| (ring.outer, ring.color)).collect(), lines })
    }
}
