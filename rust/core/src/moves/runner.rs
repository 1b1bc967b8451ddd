//! Playing a move: time passes up to its next beat, and then that beat is done.

use std::sync::Arc;

use super::event_hits::TEST_PERIOD;
use super::travel::Gait;
use super::{Fighter, Happening, Run, Travel, World};
use crate::attack::{Phase, ROUNDING, TargetId};
use crate::combat::{EnemyId, Foes};
use crate::ground::{Obstacles, Terrain};
use crate::kit::{Action, Kit, Motion, MoveId, Plan, Step};
use crate::motor::{Build, Sight};
use crate::plane::{direction, flat, from_own, level};
use crate::table::Kind;

/// One enemy's move, and all that it needs for one slice of time.
pub struct Runner<'a> {
    pub enemy: EnemyId,
    pub build: Build<'a>,
    /// The kit that the move began with, which a reload does not change.
    pub kit: &'a Kit,
    pub me: &'a mut Fighter,
    pub run: &'a mut Run,
    pub target: Option<TargetId>,
    pub foes: Foes,
    pub world: &'a mut World,
    pub terrain: &'a mut dyn Terrain,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Progress {
    /// Nothing is due until more time has passed.
    Waiting,
    /// A beat was done.
    Acted,
    NewStep,
    /// The attack's follow-up at this place is to be tested.
    FollowUp(u8),
    Over,
}

impl<'a> Runner<'a> {
    /// Lets up to `seconds` pass, no farther than the next beat. Returns those that did, or `None`
    /// if it stopped at a contact or a wall, and must be asked again before anything else is done.
    pub fn pass_time(&mut self, seconds: f64) -> Option<f64> {
        let (step, clip_speed) = (self.step(), self.build.controls.clip_speed);
        if let Some(sight) = self.sight().filter(|_| !self.run.is_aimed) {
            self.run.aim_at(&sight);
        }
        if self.run.playhead.phase() != Phase::Telegraph {
            // Even if the game has turned the body, what is seen must be what hits.
            self.me.motor.face(self.run.facing);
        }
        if let Some(place) = self.run.offered.take() {
            self.cast_offered(place);
            return None;
        }
        if std::mem::take(&mut self.run.is_test_due) && self.test_hits() {
            return None;
        }

        let is_sampling = self.run.live_hits != 0 || (self.run.is_sweeping && step.is_sampled);
        let tracks = self.run.elapsed < step.tracks_until * self.run.length - ROUNDING;
        let next_test = ((self.run.elapsed / TEST_PERIOD + 1e-6).floor() + 1.0) * TEST_PERIOD;
        let is_curved = tracks || step.root_path.is_some();
        let due = self.run.next_due(step).min(if is_sampling || is_curved {
            next_test
        } else {
            f64::INFINITY
        });
        let (rate, began) = (step.rate(clip_speed), self.run.progress());
        let wanted = seconds.min((due - self.run.elapsed) / rate).max(0.0);
        let metres = self.run.travel.stretch(self.run.elapsed, self.run.elapsed + wanted * rate);
        let sweeps = self.run.is_sweeping && !step.is_sampled;
        let stopped_at = if sweeps { self.sweep(metres) } else { self.go(metres).err() };
        let seconds = wanted * stopped_at.unwrap_or(1.0);

        self.me.clock.spend(seconds);
        self.run.elapsed += seconds * rate;
        let time = &mut self.me.cue.time;
        match step.wind_up {
            None => *time += seconds * clip_speed * step.clip_rate,
            Some(it) => {
                *time = it.clip_time(self.run.elapsed * step.clip_rate, *time, self.run.progress())
            }
        }
        self.run.playhead.advance(seconds);
        if stopped_at.is_some()
            && self.run.travel.gait == Gait::Dash
            && self.run.travel.metres == 0.0
            && metres > 0.0
        {
            self.run.end_travel(self.kit);
        }
        self.follow_event_travel();
        self.follow_root(began);
        if step.motion == Motion::Face {
            let motor = &mut self.me.motor;
            motor.turn_to(
                self.build,
                direction(motor.feet(), self.run.aim, motor.facing()),
                seconds,
            );
        } else if tracks {
            self.track(seconds);
        } else if metres > 0.0 && self.plan().is_some_and(|plan| !plan.attack().is_attack()) {
            self.me.motor.turn_to(self.build, self.run.travel.heading, seconds);
            self.run.facing = self.me.motor.facing();
        }
        let is_test_due = is_sampling && seconds > 0.0 && due - self.run.elapsed <= ROUNDING;
        (!(is_test_due && self.test_hits()) && stopped_at.is_none()).then_some(seconds)
    }

    /// Does the next beat, or begins the next step, if that is due.
    pub fn act(&mut self) -> Progress {
        let step = self.step();
        if self.run.next_due(step) - self.run.elapsed > ROUNDING {
            return Progress::Waiting;
        }
        if let Some(beat) = step.beats.get(usize::from(self.run.beats_done)) {
            self.run.beats_done += 1;
            return self.perform(beat.action);
        }
        match self.run.enter_step(self.kit, self.run.step + 1, &mut self.me.cue) {
            true => Progress::NewStep,
            false => Progress::Over,
        }
    }

    pub(super) fn step(&self) -> &'a Step {
        self.run.step(self.kit)
    }

    /// The plan of the attack, if the move is one.
    pub(super) fn plan(&self) -> Option<&'a Arc<Plan>> {
        self.kit.plan_of(self.run.id())
    }

    /// Of the kinds that travel, a lunge alone is stopped by a solid character.
    pub(super) fn is_lunge(&self) -> bool {
        self.plan().is_some_and(|plan| plan.attack().kind == Kind::Lunge)
    }

    pub(super) fn sight(&self) -> Option<Sight> {
        Some(self.me.motor.sight(self.build, &self.world.targets.figure(self.target?)?))
    }

    /// Covers `metres` of the travel. If a dash is blocked, gives the share of them that it managed.
    pub(super) fn go(&mut self, metres: f64) -> Result<(), f64> {
        let obstacles = if self.is_lunge() { Obstacles::Collide } else { Obstacles::Stop };
        let is_airborne = self.step().is_airborne;
        let (Travel { heading, gait, .. }, motor) = (self.run.travel, &mut self.me.motor);
        self.run.travel.metres -= metres;
        match gait {
            _ if metres <= 0.0 => {}
            _ if is_airborne => {
                motor.glide(self.terrain, &self.build.controls.body, heading * metres)
            }
            Gait::Spring => {
                motor.shift(self.build, self.terrain, heading * metres, Obstacles::Stop)
            }
            Gait::Knockback => {
                motor.shift(self.build, self.terrain, heading * metres, Obstacles::Slide)
            }
            Gait::Dash | Gait::Planned | Gait::Event { .. } => {
                let body = &self.build.controls.body;
                let moved = motor.dash(self.terrain, body, heading, metres, obstacles);
                if moved < metres - ROUNDING {
                    self.run.travel.metres = 0.0;
                    return Err(moved / metres);
                }
            }
        }
        Ok(())
    }

    fn track(&mut self, seconds: f64) {
        let Some(sight) = self.sight() else { return };
        self.me.motor.turn_to(self.build, sight.toward, seconds);
        let before = std::mem::replace(&mut self.run.facing, self.me.motor.facing());
        // A leap, or a move aside, goes its own way.
        if self.run.travel.heading == before && self.run.travel.style().is_none() {
            self.run.travel.heading = self.run.facing;
        }
    }

    /// Moves by the travel in its clip since the fraction `began`.
    fn follow_root(&mut self, began: f64) {
        let Some(path) = &self.step().root_path else { return };
        let own = level(path.at(self.run.progress()) - path.at(began));
        let (heading, metres) = from_own(self.run.facing, own).normalize_and_length();
        if metres > ROUNDING {
            self.me.motor.dash(
                self.terrain,
                &self.build.controls.body,
                heading,
                metres,
                Obstacles::Collide,
            );
        }
    }

    /// Rises and falls with a `move` event, and takes up its kind's own travel again after one.
    fn follow_event_travel(&mut self) {
        let Travel { gait: Gait::Event { style, from }, until, .. } = self.run.travel else {
            return;
        };
        if self.run.elapsed < until - ROUNDING && self.run.elapsed < self.run.length - ROUNDING {
            let from = f64::from(from);
            self.me
                .motor
                .set_jump(style.height(((self.run.elapsed - from) / (until - from)).max(0.0)));
        } else {
            self.me.motor.set_jump(0.0);
            self.measure_travel(self.run.facing);
        }
    }

    fn perform(&mut self, action: Action) -> Progress {
        match action {
            Action::Enter(phase) => self.enter(phase),
            Action::OfferCast => self.offer_cast(None),
            Action::Deliver(delivery) => {
                self.deliver(delivery);
                self.run.is_test_due = true;
            }
            Action::EndDelivery => (self.run.is_sweeping, self.run.has_delivered) = (false, true),
            Action::Event { place, until } => {
                self.perform_event(place, until);
                self.run.is_test_due = true;
            }
            Action::EndHit(place) => self.run.live_hits &= !(1 << place),
            Action::FollowUp(place) => return Progress::FollowUp(place),
            Action::Nothing => {}
            Action::AimTravel => {
                self.measure_travel(direction(self.me.motor.feet(), self.run.aim, self.run.facing))
            }
            Action::SetOff { until } => {
                (self.run.travel.until, self.run.travel.gait) =
                    (until * self.run.length, Gait::Dash);
                self.run.is_aimed = true;
                if self.run.travel.metres > 0.0 {
                    self.me.motor.set_out(self.build.controls, self.terrain);
                }
            }
            Action::SpringBack(metres) => {
                let (heading, until) = (-self.me.motor.facing(), self.run.length);
                self.run.travel = Travel { heading, metres, until, gait: Gait::Spring };
                self.me.motor.halt();
            }
            Action::Warp(distance) => self.warp(distance),
            Action::Explode(plan) => self.explode(MoveId::Attack(plan)),
        }
        Progress::Acted
    }

    fn enter(&mut self, phase: Phase) {
        let Some(plan) = self.plan() else { return };
        let happening = match (self.run.playhead.phase(), phase) {
            (Phase::Telegraph, _) => {
                self.strike(plan);
                Some(Happening::StrikeStarted(plan.clone()))
            }
            (_, Phase::Active) => Some(Happening::WindowOpened(plan.clone())),
            (Phase::Active, _) => Some(Happening::WindowClosed(plan.clone())),
            _ => None,
        };
        self.run.retime(self.kit, phase, self.build.controls.clip_speed);
        happening.into_iter().for_each(|happening| self.world.tell(self.enemy, happening));
    }

    /// The strike starts: facing locks, the travel is measured, and the cooldowns run.
    fn strike(&mut self, plan: &Plan) {
        let motor = &mut self.me.motor;
        if !self.run.keeps_facing {
            motor.snap_to(self.build, direction(motor.feet(), self.run.aim, motor.facing()));
        }
        if plan.attack().root_motion {
            motor.set_out(self.build.controls, self.terrain);
        }
        self.run.facing = motor.facing();
        self.measure_travel(self.run.facing);

        let (kit, now) = (self.build.kit, self.me.clock.now());
        let cadence = self.world.settings.difficulty.cadence();
        if plan.attack().is_attack() {
            self.me.cooldowns.hold_attacks(now + kit.stats().attack_cooldown * cadence);
        }
        if let Some(own) = kit.counterpart(self.kit, self.run.id()) {
            self.me.cooldowns.hold(kit.slot(own), now + plan.attack().cooldown);
        }
    }

    pub(super) fn measure_travel(&mut self, heading: glam::DVec2) {
        let distance = flat(self.run.aim - self.me.motor.feet()).length();
        self.run.travel =
            Travel::planned(heading, self.plan().map_or(0.0, |plan| plan.travel(distance)));
    }
}
