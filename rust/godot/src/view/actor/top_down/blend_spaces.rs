//! The states of an AnimationTree that hold their directions in a blend space.

use enemy_attacks_core::clips::direction_in;
use glam::DVec2;
use godot::prelude::*;

use crate::convert::{to_core_2d, to_godot_2d};
use crate::scene;
use crate::view::clips::Mixer;

pub struct BlendSpaces {
    spaces: Vec<BlendSpace>,
    /// The places among the mixer's clips of those that are points of one.
    points: Vec<usize>,
}

struct BlendSpace {
    parameter: StringName,
    /// The state that plays it.
    state: String,
    is_flat: bool,
    /// Above 0 along each axis that runs as the screen's does, by the names of its clips.
    agreement: DVec2,
}

impl BlendSpaces {
    /// A 1D space counts only if its clips are named for directions: it may well blend by speed.
    pub fn of(mixer: &Mixer) -> Self {
        let (mut spaces, mut points) = (Vec::<BlendSpace>::new(), Vec::new());
        for (place, (name, _)) in mixer.clips().enumerate() {
            let Some((state, parameter, position)) = mixer.blend_point(place) else { continue };
            let (flat, way) = (position.try_to().ok().map(to_core_2d), direction_in(name));
            let along = position.try_to::<f64>().ok().filter(|_| way.is_some_and(|it| it.x != 0.0));
            let Some(at) = flat.or(along.map(|x| DVec2::X * x)) else { continue };
            let agreement = at * way.unwrap_or_default();
            match spaces.iter_mut().find(|space| space.parameter == parameter) {
                Some(known) => known.agreement += agreement,
                None => {
                    spaces.push(BlendSpace { parameter, state, is_flat: flat.is_some(), agreement })
                }
            }
            points.push(place);
        }
        Self { spaces, points }
    }

    pub fn holds(&self, clip: usize) -> bool {
        self.points.contains(&clip)
    }

    /// Points every space along `way`. True if the state `clip` plays one.
    pub fn turn(&self, mixer: &Mixer, clip: u32, way: DVec2) -> bool {
        for space in &self.spaces {
            let at =
                way * DVec2::select(space.agreement.cmplt(DVec2::ZERO), -DVec2::ONE, DVec2::ONE);
            let position = match space.is_flat {
                true => to_godot_2d(at).to_variant(),
                false if at.x == 0.0 => continue,
                false => at.x.signum().to_variant(),
            };
            scene::alive(&mixer.node).iter_mut().for_each(|it| it.set(&space.parameter, &position));
        }
        let state = mixer.clips().nth(clip as usize).map(|(name, _)| name);
        self.spaces.iter().any(|space| Some(space.state.as_str()) == state)
    }
}
