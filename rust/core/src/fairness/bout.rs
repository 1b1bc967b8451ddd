//! A fight with the player in it, tick by tick. To rewind it, keep a clone.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{DVec2, DVec3};
use rustc_hash::FxHasher;

use super::case::Case;
use super::player::{Answer, Body, Player};
use super::replay::Footing;
use super::start::{Redraw, Start, note_newcomers, on_the_grid};
use super::{RATE, ticks};
use crate::attack::{Outcome, TargetId};
use crate::enemy::{Enemy, Spawn};
use crate::fight::{Contact, Damage, EnemyId, Fight, Happening};
use crate::kit::Plan;
use crate::plane::{flat, level};
use crate::sandbox::Sandbox;

pub const PLAYER_RADIUS: f64 = 0.5;
/// It closes in to this share of its strike's reach.
const WELL_IN_REACH: f64 = 0.8;
/// Two futures look alike while all that is in them is in the same squares of this many metres.
const LOOKS_ALIKE: f64 = 0.25;
/// A touch has no telegraph, but the body is seen to come. It may be answered so many seconds ahead.
const TOUCH_WARNING: f64 = 0.5;

#[derive(Clone)]
pub struct Bout<'a> {
    start: &'a Start,
    player: &'a Player,
    sandbox: Sandbox,
    target: TargetId,
    /// In the order of their coming, and what has been seen of each.
    enemies: Vec<EnemyId>,
    watches: Vec<Watch>,
    /// The rows that may still hit, and some that no longer can.
    sightings: Vec<Sighting>,
    pub body: Body,
    /// How many ticks have been played.
    pub tick: u32,
}

#[derive(Clone, Copy, Default)]
struct Watch {
    /// The serial of the row that it is in.
    serial: Option<u64>,
    /// The ticks by which its combo had begun, and at which it was last in a row.
    opened: u32,
    busy_at: u32,
}

/// A row that has been seen to begin.
#[derive(Clone)]
pub struct Sighting {
    pub enemy: EnemyId,
    pub plan: Arc<Plan>,
    /// The tick by which its combo had begun.
    opened: u32,
}

/// A hit on the player.
#[derive(Clone)]
pub struct Blow {
    pub enemy: EnemyId,
    pub plan: Arc<Plan>,
    /// The tick in which it landed, and the one by which its combo had begun.
    pub tick: u32,
    pub opened: u32,
    /// From the attacker to the player.
    pub away: DVec2,
}

impl<'a> Bout<'a> {
    pub fn new(case: &Case, start: &'a Start, player: &'a Player) -> Self {
        let mut sandbox = Sandbox { scenes: case.scenes.clone(), ..Sandbox::default() };
        let settings = sandbox.fight.settings_mut();
        (settings.difficulty, settings.max_attackers) = (start.difficulty, start.max_attackers);
        let body = Body::at(start.player.into());
        let target = sandbox.add_player(level(body.position));
        let mut enemies = Vec::new();
        for (place, entrant) in start.enemies.iter().enumerate() {
            let Some(kit) = case.enemies.iter().find(|kit| kit.stats().id == entrant.id) else {
                continue;
            };
            let position = level(entrant.position.into());
            let mut spawn = Spawn::new(kit.clone(), position, u64::from(start.seed) + place as u64);
            spawn.facing = start.facing_of(entrant);
            spawn.controls.can_attack = start.attack.is_none();
            let id = sandbox.fight.add(spawn);
            sandbox.fight.set_state_id(id, &format!("enemy_{place:03}"));
            enemies.push(id);
        }
        start.begin(&mut sandbox.fight, &enemies);
        let (watches, sightings) = Default::default();
        let mut bout =
            Self { start, player, sandbox, target, enemies, watches, sightings, body, tick: 0 };
        bout.watch();
        bout
    }

    pub fn fight(&self) -> &Fight {
        &self.sandbox.fight
    }

    /// Plays one tick, and gives the first hit in it.
    pub fn step(&mut self, answers: &[Answer]) -> Option<Blow> {
        let tick = self.tick;
        let opponent = self.opponent().map(|(id, enemy)| (id, self.gap_to(enemy)));
        let closing = match opponent {
            Some((_, (gap, toward))) if gap > self.player.strike_reach * WELL_IN_REACH => toward,
            _ => DVec2::ZERO,
        };
        let velocity = self.body.act(self.player, answers, tick, closing);
        self.walk(velocity / RATE);
        if let Some((id, (gap, _))) = opponent.filter(|_| self.body.strike_lands_at == Some(tick))
            && gap <= self.player.strike_reach
        {
            // It only has to set off a guard, a flinch or a reaction.
            let damage = Damage { source: Some(self.target), ..Damage::new(1.0, DVec3::ZERO) };
            self.sandbox.fight.deal(id, &damage);
        }
        let is_invincible = self.body.footing(tick) == Footing::Invincible;
        self.sandbox.dodging.clear();
        self.sandbox.dodging.extend(is_invincible.then_some(self.target));
        self.sandbox.step(1.0 / RATE);
        self.tick += 1;
        note_newcomers(&self.sandbox.fight, &mut self.enemies);
        self.watch();
        let blow = self.sandbox.log.iter().find_map(|logged| match &logged.event.what {
            Happening::Contact(contact) if logged.outcome == Some(Outcome::Hit) => {
                Some(self.blow(logged.event.enemy, contact))
            }
            _ => None,
        });
        self.sandbox.log.clear();
        self.sandbox.notes.clear();
        blow
    }

    /// Whether nothing is under way, so that what came before has no bearing on what comes next.
    pub fn is_calm(&self) -> bool {
        self.body.can_dodge(self.tick)
            && self.watches.iter().all(|watch| watch.serial.is_none())
            && self.fight().all_shots().is_empty()
            && !self.may_be_touched()
    }

    pub fn can_strike(&self) -> bool {
        let can_be_hit = |(_, enemy): (_, &Enemy)| {
            self.gap_to(enemy).0 <= self.player.strike_reach
                && enemy.takes_room()
                && enemy.damage_taken_multiplier() > 0.0
        };
        self.body.is_free(self.tick) && self.opponent().is_some_and(can_be_hit)
    }

    /// The boss phase of each enemy that the fight began with.
    pub fn phases(&self) -> impl Iterator<Item = u8> {
        let first = self.enemies.iter().take(self.start.enemies.len());
        first.filter_map(|&id| Some(self.fight().enemy(id)?.mind().phase()))
    }

    /// The rows that are being played, or whose shots are still about.
    pub fn threats(&self) -> impl Iterator<Item = &Sighting> {
        self.sightings.iter().filter(|it| {
            let row = self.fight().enemy(it.enemy).and_then(Enemy::row);
            row.is_some_and(|(plan, _)| Arc::ptr_eq(plan, &it.plan)) || it.has_shots(self.fight())
        })
    }

    /// Equal for two futures that the player cannot tell apart in this tick.
    pub fn look(&self) -> u64 {
        let mut look = FxHasher::default();
        let square = |point: DVec3| (flat(point) / LOOKS_ALIKE).as_ivec2();
        for (_, enemy) in self.fight().awake() {
            let row = enemy.row().map(|(plan, _)| plan.key());
            (row, enemy.combo_length(), square(enemy.feet())).hash(&mut look);
        }
        self.fight().shots().for_each(|shot| square(shot.position()).hash(&mut look));
        look.finish()
    }

    /// The `number`th other future from here on.
    pub fn other_future(&self, number: u32) -> Redraw {
        let mut seed = FxHasher::default();
        (self.start.seed, self.tick, number).hash(&mut seed);
        let rested = self.watches.iter().map(|it| f64::from(self.tick - it.busy_at) / RATE);
        Redraw { tick: self.tick, seed: seed.finish() as u32, rested: rested.collect() }
    }

    pub fn redraw(&mut self, redraw: &Redraw) {
        redraw.apply(&mut self.sandbox.fight, &self.enemies);
    }

    /// A body that hurts does so between attacks too. One row on its own ends with that row.
    fn may_be_touched(&self) -> bool {
        self.start.attack.is_none()
            && self.fight().awake().any(|(_, enemy)| enemy.kit().touch().is_some())
    }

    fn opponent(&self) -> Option<(EnemyId, &Enemy)> {
        let &id = self.enemies.get(self.start.opponent)?;
        Some((id, self.fight().enemy(id)?))
    }

    /// The metres to its skin, and the way there.
    fn gap_to(&self, enemy: &Enemy) -> (f64, DVec2) {
        let (toward, distance) = (flat(enemy.feet()) - self.body.position).normalize_and_length();
        (distance - enemy.radius(), toward)
    }

    /// It slides round enemies, but is never pushed by one.
    fn walk(&mut self, step: DVec2) {
        if step == DVec2::ZERO {
            return;
        }
        self.body.position += step;
        for (_, enemy) in self.sandbox.fight.awake().filter(|(_, enemy)| enemy.takes_room()) {
            let (gap, toward) = self.gap_to(enemy);
            self.body.position -= toward * (PLAYER_RADIUS - gap).clamp(0.0, step.length());
        }
        self.body.position = on_the_grid(self.body.position);
        if let Some(target) = self.sandbox.fight.targets_mut().get_mut(self.target) {
            target.position = level(self.body.position);
        }
    }

    fn watch(&mut self) {
        self.watches.resize(self.enemies.len(), Watch::default());
        let fight = &self.sandbox.fight;
        for (&id, watch) in self.enemies.iter().zip(&mut self.watches) {
            let row = fight.enemy(id).and_then(|enemy| Some((enemy, enemy.row()?.0)));
            let serial = row.and_then(|(enemy, _)| enemy.run_serial());
            let is_new = std::mem::replace(&mut watch.serial, serial) != serial;
            let Some((enemy, plan)) = row else { continue };
            watch.busy_at = self.tick;
            if is_new {
                watch.opened = if enemy.combo_length() > 1 { watch.opened } else { self.tick };
                self.sightings.retain(|it| it.enemy != id || it.has_shots(fight));
                let (plan, opened) = (plan.clone(), watch.opened);
                self.sightings.push(Sighting { enemy: id, plan, opened });
                self.sightings.dedup_by(|later, first| first.is_of(later.enemy, &later.plan));
            }
        }
    }

    fn blow(&self, enemy: EnemyId, contact: &Contact) -> Blow {
        let (plan, tick) = (contact.plan.clone(), self.tick - 1);
        let seen = self.sightings.iter().find(|it| it.is_of(enemy, &plan));
        let touch = self.fight().enemy(enemy).and_then(|it| it.kit().touch());
        let unseen = if touch.is_some_and(|it| it.attack().id == plan.attack().id) {
            tick.saturating_sub(ticks(self.player.reaction + TOUCH_WARNING))
        } else if contact.is_melee() {
            self.tick
        } else {
            // A row that came and went within a tick was never seen, but what it left has been.
            0
        };
        let (opened, away) = (seen.map_or(unseen, |it| it.opened), flat(contact.direction));
        Blow { enemy, plan, tick, opened, away }
    }
}

impl Sighting {
    pub fn is_of(&self, enemy: EnemyId, plan: &Arc<Plan>) -> bool {
        self.enemy == enemy && Arc::ptr_eq(&self.plan, plan)
    }

    fn has_shots(&self, fight: &Fight) -> bool {
        fight.all_shots().iter().any(|shot| self.is_of(shot.owner(), shot.plan()))
    }
}
