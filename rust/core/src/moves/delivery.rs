//! How the kind of an attack gets its harm to its targets.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::blow::{Blow, Striker, Volume};
use super::cast::Caster;
use super::shot::MUZZLE_HEIGHT;
use super::{Cast, Happening, Runner};
use crate::HitArc;
use crate::attack::TargetId;
use crate::ground::{line_is_clear, standing_room};
use crate::kit::{Delivery, MoveId, Plan, Source};
use crate::plane::{direction, flat, left_of, level, turned_left};
use crate::shape::Shape;

/// A warp stays where it is if this many spots are all unfit.
const WARP_TRIES: u32 = 8;
/// Metres between two bodies of which one has stopped the other.
const TOUCHING: f64 = 0.03;

impl Runner<'_> {
    /// Asks the game about the casting at `place`, or else about the attack's `tech`.
    pub(super) fn offer_cast(&mut self, place: Option<u16>) {
        let Some(plan) = self.plan() else { return };
        self.run.is_aimed |= place.is_none();
        self.run.offered = place;
        let source = place.map_or(Source::Kind, Source::Cast);
        let cast = Cast {
            plan: plan.clone(),
            target: self.target,
            origin: self.muzzle(),
            direction: level(self.run.facing),
            damage: self.blow(plan, source).damage,
            source,
            run: self.run.serial(),
        };
        self.world.tell(self.enemy, Happening::Cast(cast));
    }

    /// Casts what an event has offered the game, which has not taken it.
    pub(super) fn cast_offered(&mut self, place: u16) {
        if let Some(plan) =
            self.plan().filter(|plan| plan.technique_of(Source::Cast(place)).is_some())
        {
            let blow = Blow { serial: self.world.serial(), ..self.blow(plan, Source::Cast(place)) };
            self.caster(plan, blow).cast();
        }
    }

    pub(super) fn deliver(&mut self, delivery: Delivery) {
        let Some(plan) = self.plan().filter(|_| !self.run.is_withheld) else { return };
        let mut blow = self.blow(plan, Source::Kind);
        if plan.attack().release_clip.is_some() {
            blow.serial = self.world.serial();
        }
        self.run.is_aimed = true;
        match delivery {
            Delivery::Sweep => self.run.is_sweeping = true,
            Delivery::Cast => self.caster(plan, blow).cast(),
            Delivery::Blast => self.blast(plan),
            Delivery::Lob { aside } => {
                let (aim, offset) = (self.run.aim, level(left_of(self.run.facing)) * aside);
                for offset in
                    [offset].into_iter().chain(plan.attack().missile_waves.then_some(-offset))
                {
                    for spot in plan.attack().lob_spots(self.run.facing) {
                        self.caster(plan, blow).lob(aim, offset + level(spot));
                    }
                }
            }
        }
    }

    /// Carries the hit shape along `metres` of the travel, as far as the first contact or wall.
    /// If there is one, gives the share of them that lay before it.
    pub(super) fn sweep(&mut self, metres: f64) -> Option<f64> {
        let (plan, facing, run) = (self.plan()?, self.run.travel.heading, Some(self.run.serial()));
        let (blow, soles) = (self.blow(plan, Source::Kind), self.hit_origin());
        let volume = self.flat(plan, Shape::Arc { arc: plan.arc(), length: metres }, soles, facing);
        if !plan.attack().kind.travels() {
            return self.striker(plan, blow).touch_all(volume, soles, facing, run).then_some(0.0);
        }
        let Some((target, to_contact)) = self.striker(plan, blow).first_touched(volume) else {
            return self.go(metres).err().inspect(|_| self.bump(plan));
        };
        let share = if metres > 0.0 { to_contact / metres } else { 0.0 };
        if let Err(managed) = self.go(to_contact) {
            self.bump(plan);
            return Some(share * managed);
        }
        let soles = self.hit_origin();
        self.striker(plan, blow).touch(target, soles, facing, run);
        Some(share)
    }

    /// A lunge that a target's body has stopped hits it, however short its reach.
    fn bump(&mut self, plan: &Arc<Plan>) {
        let (body, feet) = (&self.build.controls.body, self.me.motor.feet());
        let met = self.is_lunge().then(|| self.terrain.character_near(body, feet, TOUCHING));
        let Some(character) = met.flatten() else { return };
        let (soles, facing) = (self.hit_origin(), self.run.travel.heading);
        let arc = HitArc { reach: flat(character.base - feet).length(), ..plan.arc() };
        let volume = self.flat(plan, Shape::Arc { arc, length: 0.0 }, soles, facing);
        let (blow, run) = (self.blow(plan, Source::Kind), Some(self.run.serial()));
        if let Some((target, _)) = self.striker(plan, blow).first_touched(volume) {
            self.striker(plan, blow).touch(target, soles, facing, run);
        }
    }

    /// Hurts whom it holds again, as the hit of `source` did.
    pub fn hurt_held(&mut self, target: TargetId, source: Source) {
        let Some(plan) = self.plan() else { return };
        let (soles, facing) = (self.hit_origin(), self.run.facing);
        self.striker(plan, self.blow(plan, source)).touch(target, soles, facing, None);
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
            let spot = standing_room(self.terrain, body, sight.feet + level(offset))?;
            line_is_clear(self.terrain, spot, sight.feet, body.mask).then_some(spot)
        });
        if let Some(spot) = spot {
            let motor = &mut self.me.motor;
            motor.teleport(spot);
            motor.snap_to(self.build, direction(spot, sight.feet, motor.facing()));
        }
    }

    /// `shape`, as high as the enemy's body if the attack minds height.
    pub(super) fn flat(&self, plan: &Plan, shape: Shape, apex: DVec3, facing: DVec2) -> Volume {
        let heights =
            plan.minds_height().then_some([apex.y, apex.y + self.build.controls.body.height]);
        Volume::Flat { shape, apex, facing, heights }
    }

    pub(super) fn blow(&self, plan: &Plan, source: Source) -> Blow {
        let controls = self.build.controls;
        Blow {
            serial: self.run.serial(),
            pulse: 0,
            source,
            owner: self.enemy,
            damage: plan.damage_of(source, controls.damage_scale),
            foes: self.foes,
            mask: controls.body.mask,
            home: controls.home,
            is_harmless: self.me.is_puppet,
        }
    }

    pub(super) fn striker<'s>(&'s mut self, plan: &'s Arc<Plan>, blow: Blow) -> Striker<'s> {
        Striker { blow, plan, luck: &mut self.run.luck, world: self.world, terrain: self.terrain }
    }

    fn blast(&mut self, plan: &Arc<Plan>) {
        let (soles, facing) = (self.hit_origin(), self.run.travel.heading);
        self.striker(plan, self.blow(plan, Source::Kind)).blast(
            soles,
            plan.attack().hit_reach,
            soles,
            facing,
        );
    }

    fn caster<'s>(&'s mut self, plan: &'s Arc<Plan>, blow: Blow) -> Caster<'s> {
        Caster {
            feet: self.me.motor.feet(),
            muzzle: self.muzzle(),
            facing: self.run.facing,
            target: self.target,
            enemy: Some((self.run.serial(), self.me.interruptions)),
            seconds_left: self.me.clock.budget() / self.build.controls.time_scale,
            striker: self.striker(plan, blow),
        }
    }

    pub(super) fn hit_origin(&self) -> DVec3 {
        self.me.motor.soles() + self.run.hit_offset(&self.me.motor)
    }

    fn muzzle(&self) -> DVec3 {
        self.hit_origin() + DVec3::Y * MUZZLE_HEIGHT
    }
}
