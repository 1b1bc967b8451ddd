//! A brain in the editor: it draws its boxes and warns of what is amiss, and runs no AI.

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::patrol::{Guard, Outline};
use godot::prelude::*;

use super::EnemyBrain2D;
use crate::registry::LOGICS;
use crate::sim::patrol::layout::TileSizes;
use crate::sim::patrol::{GuardBrain, GuardScene, Problems};
use crate::view::sketch::{OwnedSketch, Sketch};

/// Seconds between two looks at the scene, where anything may be edited without notice.
const INTERVAL: f64 = 0.25;

#[derive(Default)]
pub struct Preview {
    wait: f64,
    /// The level's tile size, which is too slow to find at every look.
    tile: Option<f64>,
    sketch: Option<OwnedSketch>,
    pub warnings: Vec<String>,
}

impl Preview {
    pub fn look_again(&mut self) {
        (self.wait, self.tile) = (0.0, None);
    }
}

/// Called every frame.
pub fn preview(mut brain: Gd<EnemyBrain2D>) {
    let seconds = brain.get_process_delta_time();
    let Some((outline, warnings)) = brain.bind_mut().look_if_due(seconds) else { return };
    if let Some(outline) = outline
        && let Some(mut sketch) = sketch_of(&mut brain)
    {
        sketch.bind_mut().set_outline(&outline);
    }
    if brain.bind().preview.warnings != warnings {
        brain.bind_mut().preview.warnings = warnings;
        brain.update_configuration_warnings();
    }
}

fn sketch_of(brain: &mut Gd<EnemyBrain2D>) -> Option<Gd<Sketch>> {
    let known = brain.bind().preview.sketch.as_ref().and_then(OwnedSketch::get);
    known.or_else(|| {
        let sketch = OwnedSketch::over(brain.get_parent()?);
        brain.bind_mut().preview.sketch.insert(sketch).get()
    })
}

impl EnemyBrain2D {
    fn look_if_due(&mut self, seconds: f64) -> Option<(Option<Outline>, Vec<String>)> {
        self.preview.wait -= seconds;
        if self.preview.wait > 0.0 {
            return None;
        }
        let (mut tile, mut problems) = (self.preview.tile, Problems::new());
        let level_tile = |body: &_| *tile.get_or_insert_with(|| TileSizes::default().around(body));
        let found =
            GuardScene::read(&self.base(), &self.setup(), &LOGICS.get(), level_tile, &mut problems);
        (self.preview.wait, self.preview.tile) = (INTERVAL, tile);

        let outline = found.map(|GuardScene { kit, bounds, .. }| {
            let mut guard = Guard::new(kit, bounds, self.facing < 0, 0);
            let [left, right] = self.controls().patrol_bounds;
            guard.set_patrol_bounds(left, right);
            guard.outline(Difficulty::Normal)
        });
        Some((outline, problems.into_iter().map(|(_, problem)| problem).collect()))
    }
}
