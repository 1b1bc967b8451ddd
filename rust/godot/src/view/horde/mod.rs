//! What is seen of a horde: one MultiMesh for its members, and one for their shots.

mod copies;
mod sheet;
mod walker;

use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::horde::{FLOATS_2D, FLOATS_3D, Horde, SHOT_HEIGHT};
use glam::Vec3;
use godot::prelude::*;

pub use sheet::Sheet;
pub use walker::Walker;

use super::visuals::{ball, color_of, glow};
use crate::scene;
use copies::{Copies, Extra, WITH_WHITE};

/// Metres. A smaller shot is drawn at this radius.
const SMALLEST_SHOT: f32 = 0.12;

/// Is told each fault of a horde's art.
pub type Warn<'a> = &'a dyn Fn(&str);

/// The properties that say how members look.
#[derive(Clone, PartialEq)]
pub enum Art {
    Mesh(Walker),
    Sprite(Sheet),
}

impl Art {
    /// The clips, in the order in which the shader knows them.
    pub fn rig(&self, warn: Warn) -> Rig {
        match self {
            Self::Mesh(walker) => walker.rig(warn),
            Self::Sprite(sheet) => sheet.rig(),
        }
    }
}

#[derive(Default)]
pub struct HordeView {
    art: Option<Art>,
    members: Option<Copies>,
    shots: Option<Copies>,
}

impl HordeView {
    /// Gives `parent` the children that show `art`, and returns whether they are new. Adding them
    /// runs scripts.
    pub fn dress(&mut self, parent: &Gd<Node>, art: &Art, warn: Warn) -> bool {
        let is_new = self.art.as_ref() != Some(art);
        if is_new {
            self.members.take().into_iter().chain(self.shots.take()).for_each(Copies::remove);
            self.art = Some(art.clone());
            self.members = match art {
                Art::Mesh(walker) => walker.copies(),
                Art::Sprite(sheet) => sheet.copies(warn),
            };
            self.shots = Some(match art {
                Art::Mesh(_) => Copies::spatial(&ball(8, 4), Some(glow().upcast()), Extra::Color),
                Art::Sprite(_) => Copies::flat(&ball(8, 4), None, Extra::Color),
            });
        }
        for (copies, name) in [(&self.members, "Members"), (&self.shots, "Shots")] {
            if let Some((copies, parent)) = copies.as_ref().zip(scene::alive(parent)) {
                copies.keep_under(parent, name);
            }
        }
        is_new
    }

    /// Shows it the share `lag` of a step of `seconds` back. No script runs in here.
    pub fn draw(&mut self, horde: &mut Horde, pixels_per_metre: f32, lag: f32, seconds: f32) {
        let is_flat = matches!(self.art, Some(Art::Sprite(_)));
        if let Some(members) = &mut self.members {
            let is_white = members.floats == WITH_WHITE;
            members.write(horde.instance_count(), |floats| match is_flat {
                true => {
                    horde.write_2d(floats, pixels_per_metre, lag);
                    None
                }
                false if is_white => Some(horde.write_3d::<WITH_WHITE>(floats, lag)),
                false => Some(horde.write_3d::<FLOATS_3D>(floats, lag)),
            });
        }
        let Some(shots) = &mut self.shots else { return };
        shots.write(horde.shots().len(), |floats| {
            let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
            let instances = floats.chunks_exact_mut(if is_flat { FLOATS_2D } else { FLOATS_3D });
            for (shot, floats) in horde.shots().iter().zip(instances) {
                let Some(plan) = horde.breed().plan(shot.attack) else { continue };
                let (attack, Color { r, g, b, a }) = (plan.attack(), color_of(plan, None));
                let at =
                    shot.position - shot.heading * attack.projectile_speed as f32 * seconds * lag;
                let size = (attack.projectile_radius as f32).max(SMALLEST_SHOT) * pixels_per_metre;
                let height = horde.level().height_at(at) + SHOT_HEIGHT;
                let at = Vec3::new(at.x, height, at.y) * pixels_per_metre;
                (low, high) = (low.min(at - size), high.max(at + size));
                let flat = [[size, 0.0, 0.0, at.x], [0.0, size, 0.0, at.z], [r, g, b, a]];
                let spatial = [flat[0], [0.0, size, 0.0, height], [0.0, 0.0, size, at.z], flat[2]];
                floats.copy_from_slice(if is_flat {
                    flat.as_flattened()
                } else {
                    spatial.as_flattened()
                });
            }
            (!is_flat).then_some([low, high])
        });
    }
}
