//! What an attack's events can do. Each verb is one file: what the table says of it, its faults,
//! its words in the tools, and its effect. To add one, write that file and name it below.

mod cast;
mod cue;
mod decoys;
mod heal;
mod hit;
mod summon;
mod travel;

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use cast::Cast;
pub use decoys::Decoys;
pub use heal::Heal;
pub use hit::{Hit, HitShape, Hold, Offset};
pub use summon::{Summon, Summons};
pub use travel::{Style, Travel};

use crate::combat::Health;
use crate::json::{Findings, Path};

macro_rules! verbs {
    ($(#[doc = $doc:literal] $key:literal => $field:ident: $verb:ty,)*) => {
        /// What an event does. Exactly one of these is given.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct Verbs {
            $(#[doc = $doc] #[serde(rename = $key)] pub $field: Option<$verb>,)*
        }

        impl Verbs {
            /// The key of every verb.
            pub const KEYS: &[&str] = &[$($key),*];

            pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, &dyn Verb)> {
                [$(self.$field.as_ref().map(|verb| ($key, verb as &dyn Verb))),*].into_iter().flatten()
            }
        }
    };
}

verbs! {
    /// A shape that hits from `at` to `until`: each target once, or once a pulse.
    "hit" => hit: Hit,
    /// The name of a technique to cast.
    "cast" => cast: Cast,
    /// A word for the game, such as a sound's name, which `cue_reached` gives.
    "cue" => cue: cue::Cue,
    /// Calls up other enemies, on clear floor round it.
    "summon" => summon: Summon,
    /// Rings the target with harmless likenesses of the enemy.
    "decoys" => decoys: Decoys,
    /// Moves the enemy, from `at` to `until`.
    "move" => travel: Travel,
    /// Restores this fraction of its full health.
    "heal" => heal: Heal,
}

pub trait Verb {
    /// A few words on what it does, for the room and the reports.
    fn describe(&self) -> String;

    fn perform(&self, enemy: &mut dyn Performer);

    /// Adds the faults that its schema cannot find. It stands at `path`.
    fn check(&self, _path: &Path, _findings: &mut Findings) {}

    /// The fraction of the clip that it lasts, if its event has no `until`.
    fn usual_span(&self) -> f64 {
        0.0
    }
}

/// The enemy that does a verb, at the event's moment.
pub trait Performer {
    fn feet(&self) -> DVec3;
    fn facing(&self) -> DVec2;
    /// The room that it takes among other characters.
    fn radius(&self) -> f64;
    /// Where its target's feet are, and how near to them it can stand.
    fn target(&self) -> Option<(DVec3, f64)>;
    /// Where it was put.
    fn post(&self) -> DVec3;
    /// What its `anchors` are measured from.
    fn home(&self) -> DVec3;
    fn anchors(&self) -> &BTreeMap<String, [f64; 3]>;
    /// A random number from 0 to 1.
    fn roll(&mut self) -> f64;
    /// Floor near `point` on which its body would fit, touching no other character.
    fn clear_floor(&mut self, point: DVec3) -> Option<DVec3>;
    /// Whether no wall stands between it and the floor at `point`.
    fn sees(&mut self, point: DVec3) -> bool;
    /// How many more it may summon now.
    fn summons_left(&mut self, summon: &Summon) -> usize;

    fn change_health(&mut self, change: &dyn Fn(&mut Health));
    /// Makes the event's `hit` live until the event ends.
    fn open_hit(&mut self);
    fn cast(&mut self, technique: &str);
    /// Covers `offset` by the time that the event ends, or else at a multiple of its `move_speed`.
    fn travel(&mut self, offset: DVec2, style: Style, speed_mult: Option<f64>);
    fn teleport(&mut self, feet: DVec3);
    fn tell_cue(&mut self, cue: &str);
    fn tell_summons(&mut self, summons: Summons);
}
