//! Noises and routes on their way into the fight, and an enemy's reasons on their way out.

use enemy_attacks_core::fight::{AttackReason, EnemyId};
use godot::classes::Path3D;
use godot::prelude::*;

use super::Stage;
use crate::convert::to_core;
use crate::scene;
use crate::view::overlay::Overlay;

impl Stage {
    /// False if the fight cannot use these numbers.
    pub fn make_noise(&self, position: Vector3, radius: f64) -> bool {
        self.fight_mut().make_noise(to_core(position), radius)
    }

    /// For `EnemyBrain.explain()`.
    pub fn explain(&self, id: EnemyId) -> Option<VarDictionary> {
        let explanation = self.fight_mut().explain(id)?;
        let describe = |it: &AttackReason| -> VarDictionary {
            vdict! { "id" => it.id.as_str(), "cause" => it.cause, "text" => it.text.as_str() }
        };
        let attacks: Array<VarDictionary> = explanation.attacks.iter().map(describe).collect();
        let target = explanation.target.and_then(|it| self.target_node(it));
        Some(vdict! {
            "target" => &scene::or_null(target.as_ref()),
            "about_target" => explanation.about_target,
            "attacks" => &attacks,
        })
    }

    pub(super) fn follow_patrol_path(&self, id: EnemyId, path: Option<&Gd<Path3D>>) {
        let points = path.and_then(scene::alive).map_or(Vec::new(), |path| {
            let points = path.get_curve().map(|curve| curve.tessellate()).unwrap_or_default();
            let fault = match () {
                () if !path.is_inside_tree() => "is not in the tree. Add it",
                () if points.is_empty() => "has no points. Draw its curve",
                () => return points.as_slice().iter().map(|&it| to_core(path.to_global(it))).collect(),
            };
            if self.body(id).is_some_and(|body| body.is_inside_tree()) {
                let name = scene::describe(&path);
                self.warnings.once(format!("No one walks the patrol_path {name}, since it {fault}, and call refresh() on its brains."));
            }
            Vec::new()
        });
        self.fight_mut().set_route(id, &points);
    }

    pub(super) fn set_explained(&self, id: EnemyId, is_explained: bool) {
        let explained = &mut self.bindings.borrow_mut().explained;
        match is_explained {
            true => explained.insert(id),
            false => explained.remove(&id),
        };
    }

    /// Whether any enemy has `debug_explain` on.
    pub(super) fn has_explained(&self) -> bool {
        let explained = &mut self.bindings.borrow_mut().explained;
        explained.retain(|&id| self.fight().enemy(id).is_some());
        !explained.is_empty()
    }

    /// `is_drawn` says that the overlay already has the whole fight.
    pub(super) fn add_explanations(&self, overlay: &mut Overlay, is_drawn: bool) {
        let explained = self.bindings.borrow().explained.clone();
        for id in explained {
            let Some(explanation) = self.fight_mut().explain(id) else { continue };
            let target = explanation.target.and_then(|it| self.target_node(it));
            let name = target.map(|target| target.get_name().to_string());
            let fight = self.fight();
            if let Some(enemy) = fight.enemy(id).filter(|it| it.controls().present) {
                overlay.add_explanation(enemy, &explanation, name.as_deref());
                if !is_drawn {
                    overlay.add_enemy(enemy);
                    overlay.add_senses(enemy, fight.settings().difficulty);
                }
            }
        }
    }
}
