//! What only its fight does to an enemy, or needs to know of it.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Controls, Enemy, Spawn, State};
use crate::ai::{Agent, Frame, Mind};
use crate::attack::TargetId;
use crate::combat::{Cooldowns, EnemyId, Foes, Health, Quarry, Target, Targets};
use crate::kit::Kit;
use crate::motor::{Build, Jostle, Motor};
use crate::moves::{CasterNow, Fighter, Happening, Luck, Notice, Run, World};
use crate::plane::{SAME_PLACE, flat};

impl Enemy {
    pub(crate) fn new(id: EnemyId, row: TargetId, spawn: Spawn, world: &mut World) -> Self {
        let (kit, controls) = (spawn.kit, spawn.controls.sane());
        let (origin, up) = (controls.parent_origin.as_dvec3(), DVec3::Y * controls.body.foot_depth);
        let is_unplaced = flat(spawn.position - origin).length() < SAME_PLACE;
        let own_place = kit.entry().traits.spawn_pos.filter(|_| is_unplaced);
        let position = own_place.map_or(spawn.position, |feet| origin + DVec3::from(feet) + up);
        let fighter = Fighter {
            row,
            clock: Default::default(),
            luck: Luck::seeded(spawn.seed),
            motor: Motor::new(&controls.body, position, spawn.facing),
            cue: Default::default(),
            health: Health::full(kit.full_health()),
            cooldowns: Cooldowns::new(kit.in_phase(0).timed_moves().count()),
            interruptions: 0,
            is_puppet: false,
        };
        let mind = Mind::dormant();
        let mut enemy = Self { kit, former_kit: None, controls, fighter, mind };
        if !spawn.dormant {
            enemy.agent(id, world).enter();
        }
        enemy
    }

    pub(crate) fn agent<'a>(&'a mut self, id: EnemyId, world: &'a mut World) -> Agent<'a> {
        let Self { kit, former_kit, controls, fighter: me, mind, .. } = self;
        Agent {
            id,
            root_kit: kit,
            kit: kit.in_phase(mind.phase()),
            former_kit: former_kit.as_ref().unwrap_or(kit),
            controls,
            me,
            mind,
            world,
        }
    }

    pub(crate) fn reset(&mut self, id: EnemyId, world: &mut World, mut spawn: Spawn) {
        self.agent(id, world).stop();
        // One that starts afresh from under the floor would fall out of the level.
        if spawn.position.distance(self.position()) < SAME_PLACE {
            spawn.position.y += (self.feet().y - self.soles().y).max(0.0);
        }
        let old = std::mem::replace(self, Self::new(id, self.fighter.row, spawn, world));
        self.fighter.cue.take = old.fighter.cue.take.wrapping_add(1);
        self.fighter.interruptions = old.fighter.interruptions;
        self.fighter.is_puppet = old.fighter.is_puppet;
        self.agent(id, world).set_route(old.route());
        if old.fighter.health != self.fighter.health {
            world.notify(id, Notice::health(self.fighter.health));
        }
        self.tell_what_was_reset(id, world, &old);
        if old.state() != self.state() {
            world.tell(id, Happening::StateChanged(old.state(), self.state()));
        }
    }

    fn tell_what_was_reset(&self, id: EnemyId, world: &mut World, old: &Self) {
        if let (Some(from), Some(to)) = (old.boss_phase(), self.boss_phase())
            && from != to
        {
            world.notify(id, Notice::PhaseChanged { from: from.into(), to: to.into() });
        }
        if let Some(model) = self.form().filter(|_| old.form() != self.form()) {
            world.notify(id, Notice::FormChanged(model.into()));
        }
        if old.gems() != self.gems() {
            world.notify(id, Notice::GemsChanged(Vec::new()));
        }
    }

    fn form(&self) -> Option<&str> {
        self.kit.entry().traits.phases.get(usize::from(self.mind.phase()))?.model_id.as_deref()
    }

    /// Joins another fight, whose targets it does not know.
    pub(crate) fn move_to(&mut self, row: TargetId, seed: u64) {
        self.mind.leave_fight();
        (self.fighter.row, self.controls.quarry) = (row, Quarry::default());
        self.set_seed(seed);
    }

    /// Returns the row that it had.
    pub(crate) fn replace_row(&mut self, row: TargetId) -> TargetId {
        std::mem::replace(&mut self.fighter.row, row)
    }

    pub(crate) fn set_kit(&mut self, id: EnemyId, world: &mut World, kit: Arc<Kit>) {
        let old = std::mem::replace(&mut self.kit, kit);
        if self.mind.keep_former_kit() {
            self.former_kit = Some(old.clone());
        }
        self.agent(id, world).follow_kit(&old);
    }

    pub(crate) fn set_controls(&mut self, id: EnemyId, world: &mut World, controls: Controls) {
        let old = std::mem::replace(&mut self.controls, controls.sane());
        self.agent(id, world).follow_controls(&old);
    }

    pub(crate) fn set_seed(&mut self, seed: u64) {
        self.fighter.luck = Luck::seeded(seed);
    }

    pub(crate) fn take_luck_from(&mut self, other: &mut Self) {
        self.fighter.luck = other.fighter.luck.fork();
    }

    pub(crate) fn place(&mut self, position: DVec3, facing: DVec2) {
        self.fighter.motor.place(&self.controls.body, position, facing);
    }

    /// Brings its row among the targets up to date.
    pub(crate) fn show_to(&self, targets: &mut Targets) {
        let Controls { present, is_target, target_radius, .. } = self.controls;
        let alive = present && is_target && !self.is_dormant() && self.state() != State::Dead;
        let radius = target_radius.map_or(self.kit.stats().collision_radius, f64::from);
        targets.follow_enemy(self.fighter.row, Target { position: self.position(), radius, alive });
    }

    /// Tells its row what changes only by the game's order.
    pub(crate) fn describe_to(&self, targets: &mut Targets) {
        targets.set_faction(self.fighter.row, self.controls.faction);
        targets.hunt(self.controls.hostile_to);
        targets.set_build(
            self.fighter.row,
            self.controls.body.height,
            self.controls.body.foot_depth,
        );
    }

    pub(crate) fn frame(&self, id: EnemyId, world: &World) -> Frame {
        let target = self.target().and_then(|id| world.targets.figure(id));
        let (history, pace) = (world.history(id), self.mind.pace_of_time(&self.controls));
        let shown = (self.run_kit(), target.map(|target| target.feet));
        self.mind.frame(&self.fighter, shown, (history, world.settings.difficulty, pace))
    }

    pub(crate) fn mind(&self) -> &Mind {
        &self.mind
    }

    pub(crate) fn set_waiting_place(&mut self, radians: f32) {
        self.mind.set_waiting_place(radians);
    }

    pub(crate) fn foes(&self) -> Foes {
        self.mind.foes(&self.controls, &self.fighter)
    }

    pub(crate) fn run_serial(&self) -> Option<u64> {
        self.mind.run().map(Run::serial)
    }

    pub(crate) fn as_caster(&self) -> CasterNow {
        let (motor, interruptions) = (&self.fighter.motor, self.fighter.interruptions);
        let pace = self.mind.pace_of_time(&self.controls);
        CasterNow {
            run: self.run_serial(),
            interruptions,
            soles: motor.soles(),
            facing: motor.facing(),
            pace,
        }
    }

    /// Whether the death of `leader` at `place` sends it berserk.
    pub(crate) fn follows(&self, leader: &Kit, place: DVec3) -> bool {
        self.kit.preset().berserk.as_ref().is_some_and(|berserk| {
            let is_led_by =
                |model| leader.leads().contains(model) && !self.kit.stats().model_is(model);
            self.controls.present
                && berserk.leader_model.as_ref().is_some_and(is_led_by)
                && flat(place - self.feet()).length() <= berserk.range
        })
    }

    pub(crate) fn could_sleep(&self) -> bool {
        let motor = &self.fighter.motor;
        let is_still = motor.walker().is_settled() || motor.walker().is_lost();
        let is_settled = !motor.is_flying() && (is_still || !self.controls.autonomous);
        self.mind.is_at_rest() && (is_settled || self.is_dormant()) && !self.is_puppet()
    }

    pub(crate) fn set_asleep(&mut self, is_asleep: bool) {
        self.mind.is_asleep = is_asleep;
    }

    /// The room that it takes among other characters.
    pub(crate) fn radius(&self) -> f64 {
        Build { kit: &self.kit, controls: &self.controls }.radius()
    }

    pub(crate) fn soles(&self) -> DVec3 {
        self.fighter.motor.soles()
    }

    pub(crate) fn intent(&self) -> DVec2 {
        self.fighter.motor.intent()
    }

    pub(crate) fn is_squeezing(&self) -> bool {
        self.fighter.motor.is_squeezing()
    }

    pub(crate) fn takes_room(&self) -> bool {
        self.controls.present && self.mind.is_solid(self.step())
    }

    pub(crate) fn can_be_jostled(&self) -> bool {
        self.mind.can_be_jostled(self.step()) && !self.kit.is_rooted()
    }

    pub(crate) fn set_jostle(&mut self, jostle: Jostle) {
        self.fighter.motor.set_jostle(jostle);
    }
}
