//! What the scene and the table say of a guard.

use std::collections::BTreeMap;
use std::sync::Arc;

use enemy_attacks_core::json::Severity;
use enemy_attacks_core::patrol::{Clips, Kit, Logic, Logics, Rect};
use glam::DVec2;
use godot::classes::{CharacterBody2D, Json};
use godot::prelude::*;

use super::{layout, to_core, to_godot};
use crate::view::clips::{NO_STATE_MACHINE, is_heard};
use crate::view::guard_art::Art;

/// The width and height, in tiles, of a body that has no collision shape.
const SHAPELESS_BODY: DVec2 = DVec2::new(0.5, 1.0);

/// The brain's properties that a binding depends on.
pub struct GuardSetup {
    pub logic: String,
    pub overrides: AnyDictionary,
    pub tile_size: f64,
    pub clips: BTreeMap<String, String>,
    pub faces_left: bool,
    pub seed: i64,
    pub state_id: GString,
}

pub struct GuardScene {
    pub body: Gd<Node2D>,
    pub bounds: Rect,
    pub art: Art,
    pub kit: Kit,
}

pub type Problems = Vec<(Severity, String)>;

impl GuardScene {
    /// `None` if `brain` has no body to guard with. `level_tile` gives the size of the level's tiles.
    pub fn read(
        brain: &Node,
        setup: &GuardSetup,
        logics: &Logics,
        level_tile: impl FnOnce(&Gd<Node2D>) -> f64,
        problems: &mut Problems,
    ) -> Option<Self> {
        let Some(Ok(body)) = brain.get_parent().map(Gd::try_cast::<CharacterBody2D>) else {
            problems.push((Severity::Error, "its parent must be a CharacterBody2D".into()));
            return None;
        };
        let body = body.upcast();
        let has_own_tile = setup.tile_size.is_normal() && setup.tile_size > 0.0;
        let tile = if has_own_tile { setup.tile_size } else { level_tile(&body) };
        let bounds = layout::box_of(&body).unwrap_or_else(|| {
            let problem = "its body has no shape; give it a CollisionShape2D";
            problems.push((Severity::Warning, problem.into()));
            Rect::centred(to_core(body.get_global_position()), SHAPELESS_BODY * tile)
        });

        let logic = setup.find_logic(logics, problems);
        let (art, animations) = Art::find(&body, to_godot(bounds.centre()));
        if art.has_foreign_rig() && !is_heard(brain) {
            problems.push((Severity::Warning, NO_STATE_MACHINE.into()));
        }
        let clips = Clips::new(&logic, &animations, setup.clips.clone(), 1.0);
        problems.extend(clips.problems().iter().map(|it| (Severity::Warning, it.clone())));
        Some(Self { body, bounds, art, kit: Kit { logic, reels: Arc::new(clips), tile } })
    }
}

impl GuardSetup {
    fn find_logic(&self, logics: &Logics, problems: &mut Problems) -> Arc<Logic> {
        let named = match self.logic.is_empty() {
            true => &logics.defaults,
            false => logics.find(&self.logic).unwrap_or_else(|unknown| {
                problems.push((Severity::Warning, unknown.to_string()));
                &logics.defaults
            }),
        };
        if self.overrides.is_empty() {
            return named.clone();
        }
        let loaded = named.overridden(&Json::stringify(&self.overrides.to_variant()).to_string());
        problems.extend(loaded.diagnostics.iter().map(|it| {
            (it.severity, format!("{} (at overrides.{}); {}", it.message, it.path, it.fix))
        }));
        loaded.value.map_or_else(|| named.clone(), Arc::new)
    }
}
