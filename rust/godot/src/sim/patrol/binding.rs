//! Ties a brain to its body, its art and its logic.

use std::rc::Rc;
use std::sync::Arc;

use enemy_attacks_core::json::Severity;
use enemy_attacks_core::patrol::{Guard, Kit, Logic, Logics, Rect, Reels};
use glam::DVec2;
use godot::classes::{CharacterBody2D, Json};
use godot::prelude::*;

use super::body::Body;
use super::layout::{self, TileSizes};
use super::{to_core, to_godot};
use crate::nodes::brain_2d::EnemyBrain2D;
use crate::view::clips::{NO_STATE_MACHINE, is_heard};
use crate::view::guard_art::Art;

/// The width and height, in tiles, of a body that has no collision shape.
const SHAPELESS_BODY: DVec2 = DVec2::new(0.5, 1.0);

/// How well the binding matches the scene.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Fit {
    /// It must be made again before it is used.
    #[default]
    Stale,
    /// Made for a call between steps, when the game may still be setting the guard up.
    Provisional,
    /// Made in a step. Its problems have been told.
    Settled,
}

pub struct Binding {
    pub guard: Guard,
    pub body: Body,
    pub art: Rc<Art>,
    /// The table that its logic came from.
    pub logics: Arc<Logics>,
}

/// What the scene and the table say of a guard.
pub struct Survey {
    pub body: Gd<Node2D>,
    pub bounds: Rect,
    pub art: Art,
    pub kit: Kit,
}

pub type Problems = Vec<(Severity, String)>;

impl EnemyBrain2D {
    /// `None` if it has no body to guard with. `level_tile` gives the size of the level's tiles.
    pub(crate) fn survey(
        &self,
        logics: &Logics,
        level_tile: impl FnOnce(&Gd<Node2D>) -> f64,
        problems: &mut Problems,
    ) -> Option<Survey> {
        let Some(Ok(body)) = self.base().get_parent().map(Gd::try_cast::<CharacterBody2D>) else {
            problems.push((Severity::Error, "its parent must be a CharacterBody2D".into()));
            return None;
        };
        let body = body.upcast();
        let has_own_tile = self.tile_size.is_normal() && self.tile_size > 0.0;
        let tile = if has_own_tile { self.tile_size } else { level_tile(&body) };
        let bounds = layout::box_of(&body).unwrap_or_else(|| {
            let problem = "its body has no shape; give it a CollisionShape2D";
            problems.push((Severity::Warning, problem.into()));
            Rect::centred(to_core(body.get_global_position()), SHAPELESS_BODY * tile)
        });

        let logic = self.find_logic(logics, problems);
        let (art, animations) = Art::find(&body, to_godot(bounds.centre()));
        if art.has_foreign_rig() && !is_heard(&self.base()) {
            problems.push((Severity::Warning, NO_STATE_MACHINE.into()));
        }
        let clips =
            self.clips.0.iter_shared().map(|(key, name)| (key.to_string(), name.to_string()));
        let reels = Reels::new(&logic, &animations, clips.collect(), 1.0);
        problems.extend(reels.problems().iter().map(|it| (Severity::Warning, it.clone())));
        Some(Survey { body, bounds, art, kit: Kit { logic, reels: Arc::new(reels), tile } })
    }

    fn find_logic(&self, logics: &Logics, problems: &mut Problems) -> Arc<Logic> {
        let named = match self.logic.is_empty() {
            true => &logics.defaults,
            false => logics.find(&self.logic.to_string()).unwrap_or_else(|unknown| {
                problems.push((Severity::Warning, unknown.to_string()));
                &logics.defaults
            }),
        };
        if self.overrides.0.is_empty() {
            return named.clone();
        }
        let loaded = named.overridden(&Json::stringify(&self.overrides.0.to_variant()).to_string());
        problems.extend(loaded.diagnostics.iter().map(|it| {
            (it.severity, format!("{} (at overrides.{}); {}", it.message, it.path, it.fix))
        }));
        loaded.value.map_or_else(|| named.clone(), Arc::new)
    }
}

/// Brings the brain's binding up to `wanted`. False if it has none.
pub fn bind(brain: &Gd<EnemyBrain2D>, logics: &Arc<Logics>, wanted: Fit) -> bool {
    let mut this = brain.clone();
    {
        let this = this.bind();
        let same_table = this.binding.as_ref().is_none_or(|it| Arc::ptr_eq(&it.logics, logics));
        if same_table && (this.fit == wanted || this.fit == Fit::Settled) {
            return this.binding.is_some();
        }
    }
    let stage = this.bind().stage.clone();
    let level_tile = |body: &Gd<Node2D>| match &stage {
        Some(stage) => stage.garrison.tile_sizes.borrow_mut().around(body),
        None => TileSizes::default().around(body),
    };
    let mut problems = Problems::new();
    let survey = this.bind().survey(logics, level_tile, &mut problems);

    let mut this = this.bind_mut();
    let earlier = this.binding.take();
    this.fit = wanted;
    this.binding = survey.map(|Survey { body, bounds, art, kit }| {
        let guard = match earlier {
            Some(Binding { mut guard, art: old_art, .. }) => {
                art.carry_on_from(&old_art);
                let moved = bounds.feet() - guard.bounds().feet();
                guard.teleport(moved);
                guard.refit(kit, bounds);
                guard
            }
            None => Guard::new(kit, bounds, this.facing < 0, this.draw_seed()),
        };
        Binding { guard, body: Body::new(body, bounds), art: Rc::new(art), logics: logics.clone() }
    });
    let is_bound = this.binding.is_some();
    drop(this);
    if let Some(stage) = stage.filter(|_| wanted == Fit::Settled) {
        problems.into_iter().for_each(|(severity, it)| stage.garrison.tell(brain, severity, it));
    }
    is_bound
}
