//! What an enemy does between its moves: strolling, lurking, chasing and loafing.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{Activity, Agent, Turn};
use crate::combat::State;
use crate::ground::{Obstacles, Terrain};
use crate::kit::{Look, Trigger};
use crate::motor::Stride;
use crate::moves::Travel;
use crate::plane::{direction, flat, left_of, turned_left};
use crate::table::{Loaf, Pace, Reaction};

const PAUSE_CHANCE: f64 = 0.3;
/// One that has no room for a stroll goes back past its post, with this much of the way that it drew.
const SLANT: f64 = 0.4;
/// The share of `wander_radius` that it aims to stay in, since it cannot stop at once.
const WANDERED: f64 = 0.9;
/// Seconds. A tiny `wander_radius` must not make it twitch.
const BRIEFEST_STROLL: f64 = 0.5;
/// The share of `move_speed` at which a loafing enemy wanders off.
const LOAF_PACE: f64 = 0.5;
/// Radians a second by which it curves away.
const CURVE_RATE: f64 = 0.8;

impl Agent<'_> {
    /// One slice of its activity: it acts up to the next deadline, then decides. So what follows
    /// starts on time at any tick rate.
    pub(super) fn carry_on(&mut self, terrain: &mut dyn Terrain, seconds: f64) {
        let activity = self.mind.activity;
        let deadline = if activity == Activity::Chase { self.next_gate() } else { self.mind.until };
        let seconds = seconds.min(deadline - self.now()).max(0.0);
        self.me.cue.time += seconds * self.controls.clip_speed;
        self.me.clock.spend(seconds);
        let is_over = self.me.clock.has_passed(self.mind.until);
        match activity {
            Activity::Dormant if is_over => self.enter(),
            // Before it moves: being eased off a target that stands on it would give it a way to turn.
            Activity::Stroll
            | Activity::Lurk
            | Activity::Patrol
            | Activity::Search
            | Activity::Return
                if self.notices() =>
            {
                self.engage()
            }
            Activity::Patrol | Activity::Search | Activity::Return => {
                self.run_errand(terrain, seconds, is_over)
            }
            Activity::Stroll => self.stroll(terrain, seconds, is_over),
            Activity::Lurk if is_over && !self.react(Trigger::Fidgets) => self.rest(),
            Activity::Chase => self.chase(terrain, seconds),
            Activity::Loaf => self.loaf(terrain, seconds, is_over),
            _ => {}
        }
    }

    /// Comes into the fight.
    pub fn enter(&mut self) {
        if !self.react(Trigger::Enters) {
            self.rest();
        }
    }

    /// Takes up its own way of being idle.
    pub(super) fn rest(&mut self) {
        self.tell_target_lost();
        if !self.controls.autonomous {
            self.me.cue.restart(if self.mind.is_decoy() {
                self.kit.poses().idle
            } else {
                Look::default()
            });
            return self.begin(Activity::Led, f64::INFINITY);
        }
        self.mind.senses.set_roused(false);
        if self.go_back() {
            return;
        }
        let (preset, poses) = (self.kit.preset(), self.kit.poses());
        let (activity, seconds) = match (&preset.disguise, &preset.slumber) {
            (Some(_), _) => {
                self.show_lurking();
                (Activity::Lurk, self.me.luck.between(3.0, 7.0))
            }
            (None, Some(_)) => {
                self.show_lurking();
                (Activity::Lurk, f64::INFINITY)
            }
            (None, None) => {
                self.me.cue.show(poses.search.unwrap_or(poses.idle));
                (Activity::Stroll, self.me.luck.between(2.0, 5.0))
            }
        };
        self.mind.heading = DVec2::ZERO;
        self.begin(activity, seconds);
    }

    /// Takes up the fight: when it notices a target, and after a stagger or a rest.
    pub(super) fn engage(&mut self) {
        if !self.controls.autonomous {
            return self.rest();
        }
        let was_roused = self.rouse();
        if !self.resume_berserk()
            && !self.open_first_phase()
            && (was_roused || !self.react(Trigger::Roused))
        {
            self.begin(Activity::Chase, f64::INFINITY);
        }
    }

    /// Gives up on its target.
    pub(super) fn lose_interest(&mut self) {
        self.calm_down();
        self.stand_down();
    }

    /// Goes home if it has to, and then takes up being idle.
    pub(super) fn stand_down(&mut self) {
        let goes_back = self.controls.autonomous && self.go_back();
        if !goes_back && !self.react(Trigger::LosesTarget) {
            self.rest();
        }
    }

    pub(super) fn calm_down(&mut self) {
        self.mind.senses.calm_down();
        self.mind.forget_foe();
        self.tell_target_lost();
        self.drop_gems();
        self.mind.turn = Turn::None;
    }

    pub(super) fn after_attack(&mut self) {
        self.drop_run();
        self.pick_target_now();
        if !self.controls.autonomous {
            return self.rest();
        }
        self.count_for_reactions(Reaction::ATTACKS, 1.0);
        if self.answer_count(Reaction::ATTACKS) {
            return;
        }
        if self.kit.entry().traits.gems.is_some() {
            return self.engage();
        }
        let fsm = &self.kit.entry().fsm;
        let seconds = match self.kit.preset().loaf {
            Loaf::Skip => 0.0,
            _ => self.me.luck.between(fsm.loaf_duration_min, fsm.loaf_duration_max),
        };
        // The moves that lead into the loaf are part of it.
        self.mind.until = self.now() + seconds;
        self.withdraw(0);
    }

    /// Draws its attack's scatter again, or the length of a loaf that has lasted `rested` seconds.
    pub fn redraw(&mut self, rested: f64) {
        let (fsm, luck) = (&self.kit.entry().fsm, self.me.luck.fork());
        self.mind.run.iter_mut().for_each(|run| run.set_luck(luck.clone()));
        if self.state() == State::Loafing && self.kit.preset().loaf != Loaf::Skip {
            let [least, most] =
                [fsm.loaf_duration_min, fsm.loaf_duration_max].map(|it| it - rested);
            self.mind.until = self.now() + self.me.luck.between(least.max(0.0), most.max(0.0));
        }
    }

    /// Starts the next move for after an attack, looking from the rule `first` on, or else the loaf.
    pub(super) fn withdraw(&mut self, first: usize) {
        if self.react_from(first, Trigger::AfterAttack, None) {
            return;
        }
        if self.kit.preset().loaf == Loaf::Skip {
            return self.engage();
        }
        let toward = self.sight().map_or(self.me.motor.facing(), |sight| sight.toward);
        self.mind.steering.set_side(self.me.luck.side());
        self.mind.heading = left_of(toward) * self.mind.steering.side();
        self.take_up(Activity::Loaf);
    }

    /// Moves, turns and shows the clip as `stride` asks.
    pub(super) fn stride(&mut self, terrain: &mut dyn Terrain, stride: Stride, seconds: f64) {
        match self.kit.walk_cycles().is_empty() {
            true => self.stride_as_given(terrain, stride, seconds),
            false => self.stride_in_step(terrain, stride, seconds),
        }
    }

    pub(super) fn stride_as_given(
        &mut self,
        terrain: &mut dyn Terrain,
        mut stride: Stride,
        seconds: f64,
    ) {
        // No character keeps it from an attack for long.
        if stride.obstacles == Obstacles::Skirt && self.me.motor.is_squeezing() && self.is_ready() {
            stride.obstacles = Obstacles::Squeeze;
        }
        // Whoever holds the turn shoulders through those who wait.
        let (build, yields) = (self.build(), !self.mind.holds_turn());
        self.me.motor.stride(build, terrain, stride, seconds, yields);
        if let Some(look) = stride.look {
            // A flyer's idle is on the ground.
            let stands = self.me.motor.is_stalled() && !self.me.motor.is_flying();
            self.me.cue.show(if stands { self.kit.poses().idle } else { look });
        }
    }

    /// Takes `wanted` in its own gait: by a move, if it has one for walking.
    pub(super) fn walk(&mut self, terrain: &mut dyn Terrain, wanted: Stride, seconds: f64) {
        if wanted.velocity == DVec2::ZERO || !self.react(Trigger::Walks) {
            return self.stride(terrain, wanted, seconds);
        }
        if let Some(run) = &mut self.mind.run {
            let face = wanted.face.unwrap_or(wanted.velocity.normalize_or_zero());
            run.lead(Travel::planned(wanted.velocity, wanted.room), face);
        }
    }

    fn show_lurking(&mut self) {
        match self.kit.poses().lurk {
            Some(look) => self.me.cue.restart(look),
            None => self.me.cue.show(self.kit.poses().idle),
        }
    }

    fn stroll(&mut self, terrain: &mut dyn Terrain, seconds: f64, is_over: bool) {
        let poses = self.kit.poses();
        let stride = match self.mind.heading {
            DVec2::ZERO => Stride::new(DVec2::ZERO, poses.search.unwrap_or(poses.idle)),
            heading => Stride::new(heading * self.kit.speed(Pace::Slow), poses.walk),
        };
        self.walk(terrain, Stride { room: self.room_to_wander(), ..stride }, seconds);
        if is_over {
            self.pick_stroll();
        }
    }

    fn pick_stroll(&mut self) {
        let (kit, luck) = (self.kit, &mut self.me.luck);
        let stands =
            kit.is_rooted() || kit.poses().search.is_some() || kit.entry().fsm.wander_radius == 0.0;
        self.mind.heading = match stands || luck.chance(PAUSE_CHANCE) {
            true => DVec2::ZERO,
            false => turned_left(DVec2::Y, luck.between(0.0, TAU)),
        };
        let seconds = luck.between(2.0, 5.0);
        if self.room_to_wander() < seconds * kit.speed(Pace::Slow) {
            let (motor, heading) = (&self.me.motor, self.mind.heading);
            self.mind.heading =
                (direction(motor.feet(), motor.post(), heading) + heading * SLANT).normalize();
            if self.room_to_wander() == 0.0 {
                self.mind.heading = direction(motor.feet(), motor.post(), heading);
            }
        }
        let to_the_rim = self.room_to_wander() / kit.speed(Pace::Slow);
        self.begin(Activity::Stroll, seconds.min(to_the_rim.max(BRIEFEST_STROLL)));
    }

    /// Metres along its heading to the far rim of `wander_radius`.
    fn room_to_wander(&self) -> f64 {
        let (heading, radius) = (self.mind.heading, self.kit.entry().fsm.wander_radius * WANDERED);
        if heading == DVec2::ZERO {
            return f64::INFINITY;
        }
        let to_post = flat(self.me.motor.post() - self.me.motor.feet());
        let half_chord = (radius * radius - heading.perp_dot(to_post).powi(2)).sqrt();
        // A line that misses the circle gives no number, and so 0.
        (heading.dot(to_post) + half_chord).max(0.0)
    }

    /// It moves as its preset says, until the gate opens or a rule suits it.
    fn chase(&mut self, terrain: &mut dyn Terrain, seconds: f64) {
        let Some(mut sight) = self.keep_sight() else { return self.lose_interest() };
        if self.has_lost_sight() {
            return self.follow_memory(terrain, seconds);
        }
        self.review_approach();
        let mut ranges = self.ranges(terrain, &sight);
        let is_cornered = self.mind.steering.is_retreating()
            && self.me.motor.walker().is_blocked()
            && !ranges.fits;
        self.mind.steering.set_hugged(ranges.is_too_near() || is_cornered, self.me.clock.now());

        // A step that would carry it out of a band, or through one, must not cost it the attack.
        let is_ready = self.is_ready();
        if seconds > 0.0 || self.kit.answers(Trigger::Walks) {
            let is_hugged = || self.me.clock.has_passed(self.mind.steering.hug_ends_at());
            let stride = match is_ready && (ranges.fits || (self.must_turn_first() && is_hugged()))
            {
                true => Stride::STAND.facing(sight.toward),
                false => self.manoeuvre(terrain, &sight, &ranges),
            };
            self.walk(terrain, stride, seconds);
            if is_ready && !ranges.fits {
                sight = self.sight().unwrap_or(sight);
                if sight.distance <= ranges.farthest || self.kit.minds_walls() {
                    ranges = self.ranges(terrain, &sight);
                }
            }
        }
        let _ = self.react(Trigger::Chases)
            || self.answer_count(Reaction::SECONDS)
            || self.try_attack(&sight, &ranges)
            || self.react_from(0, Trigger::CannotAttack, Some(&ranges));
    }

    fn loaf(&mut self, terrain: &mut dyn Terrain, seconds: f64, is_over: bool) {
        let stride = match (self.kit.preset().loaf, self.sight().filter(|_| !self.has_lost_sight()))
        {
            (Loaf::Curve, _) if !self.kit.is_rooted() => {
                let heading = self.mind.heading;
                self.mind.heading =
                    turned_left(heading, self.mind.steering.side() * CURVE_RATE * seconds);
                Stride::new(
                    heading * self.kit.stats().move_speed * LOAF_PACE,
                    self.kit.poses().walk,
                )
            }
            (Loaf::KeepMoving, Some(sight)) => {
                let ranges = self.ranges(terrain, &sight);
                self.manoeuvre(terrain, &sight, &ranges)
            }
            (_, Some(sight)) => self.stand().facing(sight.toward),
            (_, None) => self.stand(),
        };
        self.walk(terrain, stride, seconds);
        if is_over {
            self.engage();
        }
    }
}
