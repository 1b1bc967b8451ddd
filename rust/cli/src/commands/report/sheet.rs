//! The numbers of a report.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::kit::{Kit, Plan};
use enemy_attacks_core::table::{
    Aim, Attack, BossPhase, FollowUp, Guard, Kind, Part, Poise, Reaction, RowState, Table,
    TechniqueShape, When,
};
use serde::Serialize;

use super::bands::{Stretch, stretches};
use super::frames::{Frames, Subject};
use super::links::{Combo, Starter, combos, starters};
use super::rehearsal::Stage;
use crate::commands::Skill;
use crate::input::Game;

/// One enemy.
#[derive(Serialize)]
pub struct Sheet {
    pub id: String,
    pub archetype: String,
    pub notes: Vec<String>,
    /// Each as it is in the first phase that uses it.
    pub attacks: Vec<AttackSheet>,
    /// Those of the first phase.
    pub bands: Vec<Stretch>,
    pub combos: Vec<Combo>,
    pub poise: Option<Poise>,
    pub guard: Option<Guard>,
    pub parts: BTreeMap<String, Part>,
    pub reactions: Vec<Reaction>,
    pub phases: Vec<PhaseSheet>,
}

#[derive(Serialize)]
pub struct PhaseSheet {
    #[serde(flatten)]
    pub phase: BossPhase,
    /// Those whose damage or times are not what the enemy's own list gives.
    pub attacks: Vec<AttackSheet>,
    pub bands: Vec<Stretch>,
}

#[derive(Serialize, PartialEq)]
pub struct AttackSheet {
    pub id: String,
    pub kind: Kind,
    /// A row in any state but `attacking` is no attack, and has no `frames`.
    pub state: RowState,
    pub technique: Option<String>,
    pub damage: i64,
    pub min_range: f64,
    pub max_range: f64,
    /// An explosion has no timeline, and so no `frames`.
    pub berserk_only: bool,
    /// The shape of its technique.
    pub shape: Option<TechniqueShape>,
    /// Neither its kind nor an event can hit.
    pub harmless: bool,
    pub opener: bool,
    pub started_by: Vec<Starter>,
    pub when: Option<When>,
    pub phases: Vec<String>,
    pub parryable: bool,
    pub blockable: bool,
    pub aim: Aim,
    pub events: Vec<EventSheet>,
    pub next: Vec<FollowUp>,
    /// With no telegraph, if it only ever comes as a follow-up that has none.
    pub frames: Vec<Frames>,
    /// With no telegraph, if it comes both ways.
    pub follow_up_frames: Vec<Frames>,
}

#[derive(Serialize, PartialEq)]
pub struct EventSheet {
    pub verb: &'static str,
    pub text: String,
    pub damage: Option<i64>,
    /// The shape of the technique that it casts.
    pub shape: Option<TechniqueShape>,
}

/// Makes the sheets of one game.
pub struct Reporter<'a> {
    game: &'a Game,
    stage: Stage,
    tiers: &'a [Difficulty],
    skill: Skill,
}

impl<'a> Reporter<'a> {
    pub fn new(game: &'a Game, tiers: &'a [Difficulty], skill: Skill) -> Self {
        Self { game, stage: Stage::new(&game.table), tiers, skill }
    }

    pub fn sheet(&mut self, id: &str) -> Sheet {
        let kit = self.game.kit(id);
        let (entry, traits) = (kit.entry(), kit.entry().traits.clone());
        let starters = starters(entry);
        let is_used = |attack: &Attack, place: u8| {
            let phase = traits.phases.get(usize::from(place));
            attack.phases.is_empty() || phase.is_some_and(|it| attack.phases.contains(&it.id))
        };
        let bands = |place| stretches(entry.attacks.iter().filter(|it| is_used(it, place)));

        let places = 0..traits.phases.len().max(1) as u8;
        let mut attacks = BTreeMap::new();
        let mut changed = Vec::new();
        for place in places.clone() {
            let (kit, mut changes) = (kit.in_phase(place), Vec::new());
            let alone = self.stage.alone(kit);
            for (index, plan) in kit.plans().iter().enumerate() {
                let is_never_used = || !places.clone().any(|it| is_used(plan.attack(), it));
                let is_stage =
                    traits.phases.get(usize::from(place)).is_none_or(|it| it.during.is_empty());
                if (is_stage && is_used(plan.attack(), place)) || (place == 0 && is_never_used()) {
                    let sheet = self.attack(plan, &alone, &starters);
                    match attacks.get(&index) {
                        Some(first) => changes.extend((*first != sheet).then_some(sheet)),
                        None => _ = attacks.insert(index, sheet),
                    }
                }
            }
            changed.push(changes);
        }
        let phases = traits.phases.iter().cloned().zip(changed).zip(places);
        let phases = phases.map(|((phase, attacks), it)| {
            let bands = if phase.during.is_empty() { bands(it) } else { Vec::new() };
            PhaseSheet { phase, attacks, bands }
        });
        let can_begin = |attack: &Attack| !only_follows(attack, &starters);
        Sheet {
            id: id.into(),
            archetype: entry.archetype.clone(),
            notes: self.game.guesses(&kit),
            attacks: attacks.into_values().collect(),
            bands: bands(0),
            combos: combos(&entry.attacks, can_begin),
            phases: phases.collect(),
            poise: traits.poise,
            guard: traits.guard,
            parts: traits.parts,
            reactions: traits.reactions,
        }
    }

    fn attack(&self, plan: &Plan, alone: &Arc<Kit>, starters: &Starters) -> AttackSheet {
        let attack = plan.attack();
        let frames = |skips_telegraph| {
            let tiers = self.tiers.iter().filter(|_| !attack.berserk_only && attack.is_attack());
            let subject = Subject { plan, alone, skips_telegraph };
            tiers.map(|&tier| Frames::of(subject, tier, self.skill)).collect()
        };
        let started_by = starters.get(attack.id.as_str()).cloned().unwrap_or_default();
        let is_sudden = started_by.iter().any(Starter::is_attack) && !plan.warns_as_follow_up();
        let is_always_sudden = is_sudden && only_follows(attack, starters);
        let events = events(plan, &self.game.table);
        let delivers = attack.kind != Kind::None || attack.tech.is_some();
        let harmless = !delivers && events.iter().all(|event| event.damage.is_none());
        AttackSheet {
            id: attack.id.clone(),
            kind: attack.kind,
            state: attack.state,
            technique: attack.tech.clone(),
            damage: if harmless { 0 } else { plan.damage(1.0) },
            min_range: attack.min_range,
            max_range: attack.max_range,
            berserk_only: attack.berserk_only,
            shape: plan.technique().map(|technique| technique.shape),
            harmless,
            opener: attack.opener,
            started_by,
            when: attack.when.clone(),
            phases: attack.phases.clone(),
            parryable: attack.parryable,
            blockable: attack.blockable,
            aim: attack.aim,
            events,
            next: attack.next.clone(),
            frames: frames(is_always_sudden),
            follow_up_frames: if is_sudden && !is_always_sudden {
                frames(true)
            } else {
                Vec::new()
            },
        }
    }
}

type Starters<'a> = HashMap<&'a str, Vec<Starter>>;

fn only_follows(attack: &Attack, starters: &Starters) -> bool {
    let starters = starters.get(attack.id.as_str());
    !attack.opener && starters.is_some_and(|all| all.iter().all(Starter::is_attack))
}

fn events(plan: &Plan, table: &Table) -> Vec<EventSheet> {
    let events = plan.attack().events.iter().enumerate();
    let sheets = events.map(|(place, event)| EventSheet {
        verb: event.verb_key(),
        text: event.describe(),
        damage: plan.event_damage(place, 1.0),
        shape: event.verbs.cast.as_ref().and_then(|it| Some(table.techniques.get(&it.0)?.shape)),
    });
    sheets.collect()
}

impl Sheet {
    /// Names each attack that is unavoidable, and on which difficulties.
    pub fn unavoidable(&self) -> Vec<String> {
        let later = self.phases.iter().map(|it| (format!(" in {}", it.phase.id), &it.attacks));
        let mut names = Vec::new();
        for (phase, attacks) in [(String::new(), &self.attacks)].into_iter().chain(later) {
            for AttackSheet { id, frames, follow_up_frames, .. } in attacks {
                for (how, frames) in [("", frames), (" as a follow-up", follow_up_frames)] {
                    let flagged = frames.iter().filter(|frames| frames.unavoidable);
                    let tiers: Vec<_> = flagged.map(|frames| frames.difficulty.name()).collect();
                    if !tiers.is_empty() {
                        names.push(format!("{} {id}{how}{phase} ({})", self.id, tiers.join(", ")));
                    }
                }
            }
        }
        names
    }
}
