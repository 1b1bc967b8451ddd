//! The numbers of a report.

use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::chances;
use enemy_attacks_core::fight::Target;
use enemy_attacks_core::kit::{Kit, Plan};
use enemy_attacks_core::table::Kind;
use glam::DVec3;
use serde::Serialize;

use super::rehearsal::Rehearsal;
use crate::commands::{Skill, rounded};
use crate::input::Game;

/// One enemy.
#[derive(Serialize)]
pub struct Sheet {
    pub id: String,
    pub archetype: String,
    pub notes: Vec<String>,
    pub attacks: Vec<AttackSheet>,
    pub bands: Vec<Stretch>,
}

#[derive(Serialize)]
pub struct AttackSheet {
    pub id: String,
    pub kind: Kind,
    pub technique: Option<String>,
    pub damage: i64,
    pub min_range: f64,
    pub max_range: f64,
    /// An explosion has no timeline, and so no `frames`.
    pub berserk_only: bool,
    pub frames: Vec<Frames>,
}

/// One attack on one difficulty, in seconds.
#[derive(Serialize)]
pub struct Frames {
    pub difficulty: Difficulty,
    pub telegraph: f64,
    pub startup: f64,
    pub active: f64,
    pub recovery: f64,
    pub total: f64,
    /// At the near and the far end of its band.
    pub hits: [Hit; 2],
    /// The time of the earlier hit.
    pub react: Option<f64>,
    pub can_dodge: bool,
    pub can_walk_out: bool,
    pub unavoidable: bool,
}

/// When a player who stands at `distance` is hit, counted from the start of the telegraph.
#[derive(Serialize)]
pub struct Hit {
    pub distance: f64,
    pub time: Option<f64>,
}

/// Distances over which the chances are the same. In a gap between bands there are none.
#[derive(Serialize)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    pub chances: Vec<Chance>,
}

#[derive(Serialize, PartialEq)]
pub struct Chance {
    pub attack: String,
    pub chance: f64,
}

impl Sheet {
    pub fn of(game: &Game, id: &str, tiers: &[Difficulty], skill: Skill) -> Self {
        let kit = Arc::new(game.kit(id));
        let attack = |plan: &Arc<Plan>| {
            let attack = plan.attack();
            let tiers = tiers.iter().filter(|_| !attack.berserk_only);
            AttackSheet {
                id: attack.id.clone(),
                kind: attack.kind,
                technique: attack.tech.clone(),
                damage: plan.damage(1.0),
                min_range: attack.min_range,
                max_range: attack.max_range,
                berserk_only: attack.berserk_only,
                frames: tiers.map(|&tier| Frames::of(&kit, plan, tier, skill)).collect(),
            }
        };
        Self {
            id: id.into(),
            archetype: kit.entry().archetype.clone(),
            notes: game.guesses(&kit),
            attacks: kit.plans().iter().map(attack).collect(),
            bands: stretches(&kit),
        }
    }

    /// Names each attack that is unavoidable, and on which difficulties.
    pub fn unavoidable(&self) -> impl Iterator<Item = String> {
        self.attacks.iter().filter_map(|attack| {
            let flagged = attack.frames.iter().filter(|frames| frames.unavoidable);
            let tiers: Vec<_> = flagged.map(|frames| frames.difficulty.name()).collect();
            (!tiers.is_empty()).then(|| format!("{} {} ({})", self.id, attack.id, tiers.join(", ")))
        })
    }
}

impl Frames {
    fn of(kit: &Arc<Kit>, plan: &Plan, difficulty: Difficulty, skill: Skill) -> Self {
        let attack = plan.attack();
        let touching = kit.stats().collision_radius + Target::at(DVec3::ZERO).radius;
        let ends = [attack.min_range.max(touching).min(attack.max_range), attack.max_range];
        let rehearsals = ends.map(|distance| Rehearsal::new(kit, plan, difficulty, distance));
        let hits =
            [0, 1].map(|end| Hit { distance: ends[end], time: rehearsals[end].time_of_hit() });
        let react = hits.iter().filter_map(|hit| hit.time).min_by(f64::total_cmp);
        // A dodge that meets the first contact uses up the attack's one resolution.
        let can_dodge = react.is_none_or(|react| skill.reaction <= react);
        let can_walk_out = rehearsals.iter().all(|it| it.can_be_walked_out_of(skill));
        let timeline = plan.timeline(difficulty, 1.0, attack.max_range);
        Self {
            difficulty,
            telegraph: rounded(timeline.telegraph),
            startup: rounded(timeline.windup),
            active: rounded(timeline.active),
            recovery: rounded(timeline.recovery),
            total: rounded(timeline.total()),
            hits,
            react,
            can_dodge,
            can_walk_out,
            unavoidable: !can_dodge && !can_walk_out,
        }
    }
}

fn stretches(kit: &Kit) -> Vec<Stretch> {
    let attacks = &kit.entry().attacks;
    let usable = attacks.iter().enumerate().filter(|(_, attack)| !attack.berserk_only);
    let bands = usable.map(|(index, attack)| (index, attack.band()));
    let mut ends: Vec<_> = bands.clone().flat_map(|(_, band)| [band.min, band.max]).collect();
    ends.push(0.0);
    ends.sort_by(f64::total_cmp);
    ends.dedup();

    let mut stretches = Vec::<Stretch>::new();
    for (&from, &to) in ends.iter().zip(&ends[1..]) {
        let middle = from.midpoint(to);
        let drawn = chances(bands.clone(), middle)
            .filter(|&(index, chance)| chance > 0.0 && attacks[index].band().contains(middle));
        let chance = |(index, chance): (usize, f64)| Chance {
            attack: attacks[index].id.clone(),
            chance: rounded(chance),
        };
        let chances = drawn.map(chance).collect();
        match stretches.last_mut() {
            Some(last) if last.chances == chances => last.to = to,
            _ => stretches.push(Stretch { from, to, chances }),
        }
    }
    stretches
}
