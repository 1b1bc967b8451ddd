//! How a move's harm gets to its targets.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec3;

use super::blow::{Blow, Striker, Sweep};
use super::shot::{Flight, MUZZLE_HEIGHT};
use super::{Cast, Happening, Runner, Shot};
use crate::HitArc;
use crate::ground::{line_is_clear, standing_room};
use crate::kit::{Delivery, MoveId, Plan};
use crate::plane::{direction, flat, left_of, level, turned_left};

/// A warp stays where it is if this many spots are all unfit.
const WARP_TRIES: u32 = 8;
/// Metres between two bodies of which one has stopped the other.
const TOUCHING: f64 = 0.03;

impl Runner<'_> {
    pub(super) fn offer_cast(&mut self) {
        let Some(plan) = self.plan() else { return };
        self.run.is_aimed = true;
        let cast = Cast {
            plan: plan.clone(),
            target: self.target,
            origin: self.muzzle(),
            direction: level(self.run.facing),
            damage: self.blow(plan).damage,
            run: self.run.serial(),
        };
        self.world.tell(self.enemy, Happening::Cast(cast));
    }

    pub(super) fn deliver(&mut self, delivery: Delivery) {
        let Some(plan) = self.plan().filter(|_| !self.run.is_withheld) else { return };
        self.run.is_aimed = true;
        match delivery {
            Delivery::Sweep => self.run.is_sweeping = true,
            Delivery::Bolts => self.shoot(plan),
            Delivery::Blast => self.blast(plan),
            Delivery::Lob { aside } => {
                let aim = self.sight().map_or(self.run.aim, |sight| sight.position);
                let offset = level(left_of(self.run.facing)) * aside;
                let pair = plan.attack().missile_waves.then_some(aim - offset);
                for landing in [aim + offset].into_iter().chain(pair) {
                    self.release(plan, Flight::Lob { landing }, 0.0);
                }
            }
        }
    }

    /// Carries the hit shape along `metres` of the travel, as far as the first contact or wall.
    /// If there is one, gives the share of them that lay before it.
    pub(super) fn sweep(&mut self, metres: f64) -> Option<f64> {
        let (plan, facing) = (self.plan()?, self.run.travel.heading);
        let sweep = Sweep { arc: plan.arc(), from: self.position(), facing, metres };
        let Some((target, to_contact)) = self.striker(plan).first_touched(sweep) else {
            return self.go(metres).err().inspect(|_| self.bump(plan));
        };
        let share = if metres > 0.0 { to_contact / metres } else { 0.0 };
        if let Err(managed) = self.go(to_contact) {
            self.bump(plan);
            return Some(share * managed);
        }
        let (position, run) = (self.position(), self.run.serial());
        self.striker(plan).touch(target, position, facing, Some(run));
        Some(share)
    }

    /// A lunge that a target's body has stopped hits it, however short its reach.
    fn bump(&mut self, plan: &Arc<Plan>) {
        let (body, feet) = (&self.build.controls.body, self.me.motor.feet());
        let met = self.is_lunge().then(|| self.terrain.character_near(body, feet, TOUCHING));
        let Some(character) = met.flatten() else { return };
        let (from, facing) = (self.position(), self.run.travel.heading);
        let arc = HitArc { reach: flat(character.base - feet).length(), ..plan.arc() };
        let (sweep, run) = (Sweep { arc, from, facing, metres: 0.0 }, self.run.serial());
        if let Some((target, _)) = self.striker(plan).first_touched(sweep) {
            self.striker(plan).touch(target, from, facing, Some(run));
        }
    }

    pub(super) fn explode(&mut self, attack: MoveId) {
        if let Some(plan) = self.kit.plan_of(attack) {
            self.run.luck = self.me.luck.fork();
            self.run.travel.heading = self.me.motor.facing();
            self.blast(plan);
        }
    }

    /// Puts it on clear floor elsewhere round its target, facing it.
    pub(super) fn warp(&mut self, distance: f64) {
        let (Some(sight), body) = (self.sight(), &self.build.controls.body) else { return };
        let spot = (0..WARP_TRIES).find_map(|attempt| {
            // Later tries come nearer, for a room that is smaller than the distance.
            let reach = distance * (1.0 - f64::from(attempt) / f64::from(2 * WARP_TRIES));
            let angle = f64::from(self.me.luck.side()) * self.me.luck.between(PI / 3.0, PI);
            let offset = turned_left(-sight.toward, angle) * reach.max(sight.touch + 0.5);
            let spot = standing_room(self.terrain, body, sight.position + level(offset))?;
            line_is_clear(self.terrain, spot, sight.position, body.mask).then_some(spot)
        });
        if let Some(spot) = spot {
            let motor = &mut self.me.motor;
            motor.teleport(spot);
            motor.face(direction(spot, sight.position, motor.facing()));
        }
    }

    fn blast(&mut self, plan: &Arc<Plan>) {
        let (position, facing) = (self.position(), self.run.travel.heading);
        self.striker(plan).blast(position, position, facing);
    }

    fn shoot(&mut self, plan: &Arc<Plan>) {
        let (Some((speed, _)), Some(range)) = (plan.bolt(), plan.shot_range()) else { return };
        let (waves, interval, bolts, spread) = plan
            .technique()
            .map_or((1, 0.0, 1, 0.0), |it| (it.waves, it.wave_interval, it.bolts, it.spread));
        for (wave, bolt) in (0..waves).flat_map(|wave| (0..bolts).map(move |bolt| (wave, bolt))) {
            let angle = (f64::from(bolt) - f64::from(bolts - 1) / 2.0) * spread;
            let flight =
                Flight::Straight { heading: turned_left(self.run.facing, angle), speed, range };
            self.release(plan, flight, f64::from(wave) * interval);
        }
    }

    fn release(&mut self, plan: &Arc<Plan>, flight: Flight, delay: f64) {
        let (id, luck) = (self.world.serial(), self.run.luck.fork());
        let mut shot = Shot::new(id, plan.clone(), self.blow(plan), luck, self.muzzle(), flight);
        shot.wait(delay, self.me.interruptions);
        shot.allow(self.me.clock.budget() / self.build.controls.time_scale);
        self.world.new_shots.push(shot);
    }

    fn blow(&self, plan: &Plan) -> Blow {
        let controls = self.build.controls;
        Blow {
            serial: self.run.serial(),
            owner: self.enemy,
            damage: plan.damage(controls.damage_scale),
            foes: self.foes,
            mask: controls.body.mask,
            home: controls.home,
        }
    }

    fn striker<'s>(&'s mut self, plan: &'s Arc<Plan>) -> Striker<'s> {
        let blow = self.blow(plan);
        Striker { blow, plan, luck: &mut self.run.luck, world: self.world, terrain: self.terrain }
    }

    fn position(&self) -> DVec3 {
        self.me.motor.position(&self.build.controls.body)
    }

    fn muzzle(&self) -> DVec3 {
        self.me.motor.soles() + DVec3::Y * MUZZLE_HEIGHT
    }
}
