//! What all the members of a horde share: their [`Kit`], boiled down to the numbers that a step reads.

use std::sync::Arc;

use super::left_out;
use crate::attack::Timeline;
use crate::clips::{Clip, Rig};
use crate::kit::{Kit, Plan};
use crate::table::{Kind, Movement, Pace, Table};
use crate::{Difficulty, Stats};

/// Radians a second, without `fsm.turn_speed_deg`.
const USUAL_TURN: f64 = 12.0;
/// Bounds that keep a step's sums finite, in metres and metres a second.
const RADII: [f64; 2] = [0.05, 50.0];
pub(super) const FASTEST: f32 = 1000.0;

/// One kind of enemy, as a horde plays it.
#[derive(Debug)]
pub struct Breed {
    pub(super) kit: Kit,
    left_out: Vec<String>,
    pub(super) attacks: Vec<Strike>,
    pub(super) radius: f32,
    pub(super) health: f32,
    /// The greatest distance at which any attack is chosen.
    pub(super) longest_band: f32,
    pub(super) paces: Paces,
    pub(super) turn_speed: f32,
    pub(super) hurt_seconds: f32,
    pub(super) hurt_clip: Option<Clip>,
    pub(super) death_clip: Option<Clip>,
}

#[derive(Debug)]
pub struct Strike {
    pub plan: Arc<Plan>,
    /// One for each difficulty. A charge's window has no length here.
    timelines: [Timeline; 3],
    /// Metres a second, if it is a charge.
    charge_speed: Option<f64>,
    /// Shown through the strike if the rig lacks the attack's own clip.
    pub stand_in: Option<Clip>,
}

/// How a member walks, by the distance to its target.
#[derive(Debug, Clone, Copy, Default)]
pub struct Paces {
    pub walk: f32,
    pub run: f32,
    pub runs_within: f32,
    pub stops_within: f32,
    pub retreat: f32,
    pub retreats_within: f32,
}

impl Default for Breed {
    fn default() -> Self {
        Self::new(&Table::default(), Stats::default(), Rig::default())
    }
}

impl Breed {
    /// The enemy that `stats` names. If a horde can do none of its attacks, it gets the basic swing.
    pub fn new(table: &Table, stats: Stats, rig: Rig) -> Self {
        let stats = stats.sane();
        let mut entry = table.entry_for(&stats);
        let preset = table.preset(&entry, &stats);
        let left_out = left_out::strip(&mut entry, &preset);
        let mut table = table.clone();
        table.enemies.insert(stats.id.clone(), entry);
        let kit = Kit::new(&table, stats, rig);
        let (fsm, clips) = (&kit.entry().fsm, &kit.preset().clips);
        let bands = kit.plans().iter().map(|plan| plan.attack().max_range as f32);
        Self {
            left_out,
            attacks: kit.plans().iter().map(|plan| Strike::new(plan, &kit)).collect(),
            radius: kit.stats().collision_radius.clamp(RADII[0], RADII[1]) as f32,
            health: kit.full_health().min(1 << 40) as f32,
            longest_band: bands.fold(0.0, f32::max),
            paces: Paces::of(&kit),
            turn_speed: fsm.turn_speed_deg.map_or(USUAL_TURN, f64::to_radians) as f32,
            hurt_seconds: fsm.hurt_duration as f32,
            hurt_clip: kit.clip(&clips.hurt),
            death_clip: kit.clip(&clips.death),
            kit,
        }
    }

    /// The name of each part of its entry that a horde does not do.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// A member's radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The attack that a [`Contact`](super::Contact) or a [`Shot`](super::Shot) names.
    pub fn plan(&self, attack: u8) -> Option<&Plan> {
        Some(&self.attacks.get(usize::from(attack))?.plan)
    }
}

impl Strike {
    fn new(plan: &Arc<Plan>, kit: &Kit) -> Self {
        let is_charge = plan.attack().kind == Kind::Charge;
        Self {
            plan: plan.clone(),
            timelines: Difficulty::ALL.map(|tier| plan.timeline(tier, 1.0, 0.0)),
            charge_speed: is_charge.then(|| kit.speed(Pace::Fast).max(1e-3)),
            stand_in: kit.clip("atk").filter(|_| !plan.missing_clips().is_empty()),
        }
    }

    /// For a dash of `metres`.
    pub fn timeline(&self, difficulty: Difficulty, metres: f32) -> Timeline {
        let timeline = self.timelines[difficulty as usize];
        let active = self.charge_speed.map_or(timeline.active, |speed| f64::from(metres) / speed);
        Timeline { active, ..timeline }
    }
}

impl Paces {
    fn of(kit: &Kit) -> Self {
        let speed = |pace| (kit.speed(pace) as f32).min(FASTEST);
        let chase = Self { walk: speed(Pace::Slow), run: speed(Pace::Fast), ..Self::default() };
        let (preset, standoff) = (kit.preset(), kit.entry().fsm.standoff_range);
        let keeping = |[near, far]: [f64; 2], walk, retreat| Self {
            walk,
            retreat,
            stops_within: near.midpoint(far) as f32,
            retreats_within: near as f32,
            ..chase
        };
        match preset.movement {
            _ if kit.is_rooted() => Self::default(),
            Movement::Walk | Movement::Rooted => chase,
            Movement::Run => Self { runs_within: f32::INFINITY, ..chase },
            Movement::Chase | Movement::Spiral => {
                Self { runs_within: kit.charge_ring() as f32, ..chase }
            }
            Movement::KeepDistance => {
                let it = &preset.keep_distance;
                keeping(
                    [it.near * standoff, it.far * standoff],
                    speed(it.approach),
                    speed(it.retreat),
                )
            }
            Movement::Creep => {
                let speed = (preset.creep.speed as f32).min(FASTEST);
                keeping([preset.creep.near, preset.creep.far], speed, speed)
            }
        }
    }
}
