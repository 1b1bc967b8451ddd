//! Noises and routes on their way into the fight, and an enemy's reasons on their way out.

use enemy_attacks_core::fight::{AttackReason, EnemyId};
use glam::DVec3;
use godot::classes::{Path2D, Path3D};
use godot::prelude::*;

use super::Stage;
use crate::convert::to_core;
use crate::scene;
use crate::view::overlay::Overlay;

impl Stage {
    /// False if the fight cannot use these numbers.
    pub fn make_noise(&self, position: &Variant, radius: f64) -> bool {
        let (space, is_flat) = (self.space(), position.get_type() == VariantType::VECTOR2);
        // A noise of the other kind has no one to hear it.
        match (is_flat, position.get_type() == VariantType::VECTOR3) {
            (false, false) => false,
            _ if is_flat != space.top_down().is_some() => true,
            _ => self.fight_mut().make_noise(space.metres(position), radius / space.scale()),
        }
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

    pub(super) fn follow_patrol_path(&self, id: EnemyId, path: Option<&Gd<Node>>) {
        let points = path.and_then(scene::alive).map_or(Vec::new(), |path| {
            let fault = match path.is_inside_tree().then(|| self.points_of(&path).unwrap_or_default()) {
                None => "is not in the tree. Add it",
                Some(points) if points.is_empty() => "has no points. Draw its curve",
                Some(points) => return points,
            };
            if self.body(id).is_some_and(|body| body.is_inside_tree()) {
                let name = scene::describe(&path);
                self.warnings.once(format!("No one walks the patrol_path {name}, since it {fault}, and call refresh() on its brains."));
            }
            Vec::new()
        });
        self.fight_mut().set_route(id, &points);
    }

    fn points_of(&self, path: &Gd<Node>) -> Option<Vec<DVec3>> {
        let Some(floor) = self.space().top_down() else {
            let path = path.clone().try_cast::<Path3D>().ok()?;
            let points = path.get_curve()?.tessellate();
            return Some(points.as_slice().iter().map(|&it| to_core(path.to_global(it))).collect());
        };
        let path = path.clone().try_cast::<Path2D>().ok()?;
        let points = path.get_curve()?.tessellate();
        Some(points.as_slice().iter().map(|&it| floor.to_metres(path.to_global(it))).collect())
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
