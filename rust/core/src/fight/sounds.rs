//! Noises and calls to allies. All those of a step are spread together, so that each enemy is asked
//! once however many there are.

use std::collections::BTreeMap;

use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{EnemyId, Fight};
use crate::enemy::Enemy;
use crate::json::MAX_NUMBER;
use crate::moves::Sound;

/// The most noises that wait for one step.
const MOST_NOISES: usize = 4096;
/// In a din, an enemy chooses among this many sounds.
const MOST_COMPARED: usize = 8;

type Index = RTree<GeomWithData<Rectangle<[f64; 3]>, Sound>>;

impl Fight {
    /// At the next step, the idle enemies within `radius` of `place`, plus their own `hearing`, go
    /// there and search. False if either is not finite, or the radius is negative.
    pub fn make_noise(&mut self, place: DVec3, radius: f64) -> bool {
        let sound = Sound { place, radius: radius.min(MAX_NUMBER), call: None };
        let is_sound = radius.is_finite() && sound.check().is_ok();
        if is_sound && self.world.sounds.len() < MOST_NOISES {
            self.world.sounds.push(sound);
        }
        is_sound
    }

    pub(super) fn spread_sounds(&mut self) {
        if self.world.sounds.is_empty() {
            return;
        }
        let mut by_side = BTreeMap::<_, Vec<_>>::new();
        for sound in self.world.sounds.drain(..).filter(|it| it.check().is_ok()) {
            let side = match sound.call.map(|call| self.enemies.get(call.caller)) {
                Some(None) => continue,
                caller => caller.flatten().map(|it| it.controls().side()),
            };
            let entry = GeomWithData::new(cube(sound.place, sound.radius).into(), sound);
            by_side.entry(side).or_default().push(entry);
        }
        let indexes: BTreeMap<_, Index> =
            by_side.into_iter().map(|(side, sounds)| (side, RTree::bulk_load(sounds))).collect();
        let hear = |(id, enemy): (EnemyId, &Enemy)| {
            let (controls, feet) = (enemy.controls(), enemy.feet());
            if !(enemy.mind().is_listening() && controls.running) || self.puppets.contains_key(id) {
                return None;
            }
            let hearing = enemy.kit().entry().traits.senses.as_ref().map_or(0.0, |it| it.hearing);
            let call = indexes.get(&Some(controls.side())).and_then(|it| nearest(it, feet, 0.0));
            Some((id, call.or_else(|| nearest(indexes.get(&None)?, feet, hearing))?))
        };
        let mut heard: Vec<_> = self.enemies.iter().filter_map(hear).collect();
        heard.sort_by(|a, b| self.schedule.compare(a.0, b.0));
        for (id, sound) in heard {
            self.command(id, |agent| match sound.call {
                Some(call) => agent.answer_call(call.target),
                None => agent.search(sound.place),
            });
        }
    }
}

/// The nearest of the sounds that carry to within `hearing` of `feet`.
fn nearest(index: &Index, feet: DVec3, hearing: f64) -> Option<Sound> {
    let sounds = index.locate_in_envelope_intersecting(cube(feet, hearing)).map(|it| it.data);
    let distance = |sound: &Sound| sound.place.distance(feet);
    let heard = sounds.filter(|sound| distance(sound) <= sound.radius + hearing);
    heard.take(MOST_COMPARED).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn cube(centre: DVec3, radius: f64) -> AABB<[f64; 3]> {
    AABB::from_corners((centre - radius).into(), (centre + radius).into())
}
