//! The fights that are searched for some enemies, on one difficulty and in one phase.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

use super::bout::PLAYER_RADIUS;
use super::start::{Entrant, Start, on_the_grid};
use crate::Difficulty;
use crate::kit::Kit;
use crate::moves::Luck;
use crate::plane::turned_left;
use crate::table::{Attack, BossPhase};

/// Metres between the player and each enemy as a free fight begins.
const FIRST_DISTANCE: f64 = 7.0;
/// Their places are off an even spacing by up to this share of it.
const UNEVENNESS: f64 = 0.25;
/// Metres that are left between the player and a body that hurts, as a row begins.
const CLEAR_OF_TOUCH: f64 = 0.5;
/// A row is played in the first this many metres of its band.
const DEEPEST: f64 = 12.0;
/// A row is played from the near end, the middle and the far end of that, each with so many seeds.
const SEEDS_OF_A_ROW: u32 = 3;
/// Seconds after which a combo that never ends is left.
const LONGEST_ROW: f64 = 20.0;
/// Fights differ in health by this many steps, for attacks that come only when that is low.
const HEALTH_STEPS: u32 = 4;
/// Between the seeds of two fights, so that their enemies share none.
const SEED_STRIDE: u32 = 1000;

/// One enemy, a pack or a boss, as it is searched.
#[derive(Debug, Clone, Default)]
pub struct Case {
    /// The enemies. A kind may come several times.
    pub enemies: Vec<Arc<Kit>>,
    /// The kit of each scene that they may summon.
    pub scenes: BTreeMap<String, Arc<Kit>>,
    /// The difficulty.
    pub difficulty: Difficulty,
    /// How many may attack at once. 0 is no limit.
    pub max_attackers: u32,
    /// Each boss is in this one of its [`phases`](Self::phases), or else in its last.
    pub phase: usize,
}

impl Case {
    /// The phases of `kit` that are no interludes.
    pub fn phases(kit: &Kit) -> Vec<&BossPhase> {
        kit.entry().traits.phases.iter().filter(|phase| phase.during.is_empty()).collect()
    }

    /// The phase that `kit` is in, if it has any.
    pub fn phase_of<'k>(&self, kit: &'k Kit) -> Option<&'k BossPhase> {
        Self::phases(kit).into_iter().take(self.phase + 1).next_back()
    }

    /// Whether `attack` may come in the phase that `kit` is in, or in an interlude.
    pub fn allows(&self, kit: &Kit, attack: &Attack) -> bool {
        let interludes = kit.entry().traits.phases.iter().filter(|it| !it.during.is_empty());
        let mut phases = self.phase_of(kit).into_iter().chain(interludes);
        attack.phases.is_empty() || phases.any(|phase| attack.phases.contains(&phase.id))
    }

    /// Every row that starts a combo, played by its enemy alone; and then `seeds` free fights of all
    /// of them, each `seconds` long.
    pub fn starts(&self, seeds: u32, seconds: f64) -> Vec<Start> {
        let mut starts = Vec::new();
        for (place, kit) in self.enemies.iter().enumerate() {
            if self.enemies[..place].iter().any(|other| other.stats().id == kit.stats().id) {
                continue;
            }
            let attacks = &kit.entry().attacks;
            let is_followed = |id| attacks.iter().flat_map(|it| &it.next).any(|it| it.attack == id);
            let is_answer = |id| kit.entry().traits.reactions.iter().any(|it| it.attack == id);
            for attack in attacks.iter().filter(|it| !it.berserk_only && self.allows(kit, it)) {
                if attack.opener || is_answer(&*attack.id) || !is_followed(&*attack.id) {
                    starts.extend(self.starts_of_row(kit, attack));
                }
            }
        }
        starts.extend((0..seeds).map(|round| self.free_fight(round, seconds)));
        starts
    }

    /// One row of `kit` and what follows it, from several distances.
    pub fn starts_of_row(&self, kit: &Kit, attack: &Attack) -> Vec<Start> {
        let clearance = if kit.touch().is_some() { CLEAR_OF_TOUCH } else { 0.0 };
        let near = attack.min_range.max(kit.stats().collision_radius + PLAYER_RADIUS + clearance);
        let far = attack.max_range.min(near + DEEPEST).max(near);
        let start = |round: u32| {
            let distance = [near, near.midpoint(far), far][round as usize % 3];
            Start {
                attack: Some(attack.id.clone()),
                ..self.start(&[kit], round, distance, LONGEST_ROW)
            }
        };
        (0..3 * SEEDS_OF_A_ROW).map(start).collect()
    }

    fn free_fight(&self, round: u32, seconds: f64) -> Start {
        let kits: Vec<&Kit> = self.enemies.iter().map(|kit| &**kit).collect();
        let widest = kits.iter().map(|kit| kit.stats().collision_radius).fold(0.0, f64::max);
        self.start(&kits, round, FIRST_DISTANCE + widest, seconds)
    }

    /// The first enemy stands at its own place, and the others round the player.
    fn start(&self, kits: &[&Kit], round: u32, distance: f64, seconds: f64) -> Start {
        let own = kits.first().and_then(|kit| kit.entry().traits.spawn_pos);
        // At the very origin, it would leave for the height of its `spawn_pos`.
        let post = own.map(|[x, _, z]| DVec2::new(x, z)).filter(|post| post.length() > 0.1);
        let (mut luck, spacing) = (Luck::seeded(round.into()), TAU / kits.len() as f64);
        // In a pack that stands in perfect symmetry, rounding would decide who goes which way.
        let mut unevenness = || luck.between(-UNEVENNESS, UNEVENNESS);
        let (post, way) = (post.unwrap_or(DVec2::X * -0.25), turned_left(DVec2::X, unevenness()));
        let player = on_the_grid(post + way * distance);
        let entrant = |(place, kit): (usize, &&Kit)| {
            let angle = if place == 0 { 0.0 } else { spacing * (place as f64 + unevenness()) };
            Entrant {
                id: kit.stats().id.clone(),
                position: on_the_grid(player - turned_left(way, angle) * distance).into(),
                phase: self.phase_of(kit).map(|phase| phase.id.clone()),
                health: self.health(kit, f64::from(round % HEALTH_STEPS) / f64::from(HEALTH_STEPS)),
            }
        };
        Start {
            difficulty: self.difficulty,
            max_attackers: self.max_attackers,
            seed: round.wrapping_mul(SEED_STRIDE) + 1,
            seconds,
            enemies: kits.iter().enumerate().map(entrant).collect(),
            attack: None,
            player: player.into(),
            opponent: round as usize % kits.len().max(1),
        }
    }

    /// The fraction of its health that is left when `share` of its phase has been lost.
    fn health(&self, kit: &Kit, share: f64) -> f64 {
        let phases = Self::phases(kit);
        let (begun, later) = phases.split_at(phases.len().min(self.phase + 1));
        let most = begun.iter().filter_map(|phase| phase.hp_frac).fold(1.0, f64::min);
        let least = later.iter().filter_map(|phase| phase.hp_frac).fold(0.0, f64::max);
        most - (most - least).max(0.0) * share
    }
}
