mod saving;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Luck, Travel};
use crate::Difficulty;
use crate::attack::{Phase, Playhead, ROUNDING, Timeline};
use crate::kit::{Cue, Kit, Length, Move, MoveId, Step, WindUp};
use crate::motor::{Motor, Sight};
use crate::plane::level;
use crate::stored::endless;

/// A move that is being played: how far it has got, and what it has settled on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Run {
    id: MoveId,
    difficulty: Difficulty,
    /// The same for an attack and all of its shots.
    serial: u64,
    pub(super) step: u8,
    /// How many of the step's beats are behind it.
    pub(super) beats_done: u16,
    /// How far into the step it is, and how long that lasts, in the step's own seconds.
    pub(super) elapsed: f64,
    #[serde(with = "endless")]
    pub(super) length: f64,
    /// An attack's phases.
    #[serde(with = "saving")]
    pub(super) playhead: Playhead,
    /// Where the target was last seen, until the delivery fixes it.
    pub(super) aim: DVec3,
    /// Metres that the target's feet are below that.
    pub(super) aim_depth: f32,
    pub(super) is_aimed: bool,
    /// The facing that the strike locked.
    pub(super) facing: DVec2,
    pub(super) travel: Travel,
    pub(super) is_sweeping: bool,
    /// The game delivers the attack's technique itself.
    pub(super) is_withheld: bool,
    /// The kind's own window has closed.
    pub(super) has_delivered: bool,
    /// One bit for each event whose hit is live, and whether one has yet to have its first test.
    pub(super) live_hits: u32,
    pub(super) is_test_due: bool,
    /// The casting that an event has just offered the game.
    pub(super) offered: Option<u16>,
    /// 1 for an attack that follows no other.
    combo_length: u8,
    /// It began with its strike, and so does not turn for that.
    pub(super) keeps_facing: bool,
    /// Metres ahead of the enemy from which its hits start.
    forward: f32,
    /// Rolls statuses.
    pub(super) luck: Luck,
}

impl Run {
    /// Call [`enter_step`](Self::enter_step) next.
    pub fn new(
        id: MoveId,
        difficulty: Difficulty,
        serial: u64,
        aim: DVec3,
        facing: DVec2,
        luck: Luck,
    ) -> Self {
        Self {
            id,
            difficulty,
            serial,
            step: 0,
            beats_done: 0,
            elapsed: 0.0,
            length: 0.0,
            playhead: Playhead::new(Timeline::default()),
            aim,
            aim_depth: 0.0,
            is_aimed: false,
            facing,
            travel: Travel::planned(facing, 0.0),
            is_sweeping: false,
            is_withheld: false,
            has_delivered: false,
            live_hits: 0,
            is_test_due: false,
            offered: None,
            combo_length: 1,
            keeps_facing: false,
            forward: 0.0,
            luck,
        }
    }

    pub fn id(&self) -> MoveId {
        self.id
    }

    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn is_attack(&self) -> bool {
        matches!(self.id, MoveId::Attack(_))
    }

    pub fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    pub fn aim(&self) -> DVec3 {
        self.aim
    }

    pub fn aim_at(&mut self, sight: &Sight) {
        (self.aim, self.aim_depth) = (sight.position, (sight.position.y - sight.feet.y) as f32);
    }

    pub fn set_luck(&mut self, luck: Luck) {
        self.luck = luck;
    }

    pub fn facing(&self) -> DVec2 {
        self.facing
    }

    pub fn travel(&self) -> Travel {
        self.travel
    }

    /// Says where it is to go and face. A move that is no attack starts out with the way to its target.
    pub fn lead(&mut self, travel: Travel, facing: DVec2) {
        (self.travel, self.facing) = (travel, facing);
    }

    pub fn bring_forward(&mut self, metres: f64) {
        self.forward = metres as f32;
    }

    /// From the enemy to where its hits start.
    pub(super) fn hit_offset(&self, motor: &Motor) -> DVec3 {
        level(motor.facing() * f64::from(self.forward))
    }

    pub fn combo_length(&self) -> u8 {
        self.combo_length
    }

    /// Makes it the last of a combo of `length`, with or without a telegraph.
    pub fn join_combo(&mut self, length: u8, has_telegraph: bool) {
        (self.combo_length, self.keeps_facing) = (length, !has_telegraph);
    }

    /// Whether it is between these fractions of its step.
    pub fn is_within(&self, span: Option<[f64; 2]>) -> bool {
        span.is_some_and(|[from, to]| (from - ROUNDING..=to + ROUNDING).contains(&self.progress()))
    }

    /// Makes its step last `seconds`.
    pub fn set_length(&mut self, seconds: f64) {
        self.length = seconds;
    }

    /// Makes its step last `seconds` more.
    pub fn prolong(&mut self, seconds: f64) {
        self.length += seconds;
    }

    /// The fraction of its step that is behind it.
    pub fn progress(&self) -> f64 {
        if self.length > 0.0 { (self.elapsed / self.length).min(1.0) } else { 1.0 }
    }

    /// Its step's own seconds until the fraction `at`, which are below 0 once that is past.
    pub fn time_to(&self, at: f64) -> f64 {
        at * self.length - self.elapsed
    }

    pub fn step_place(&self) -> u8 {
        self.step
    }

    /// What is left of the step, in its own seconds.
    pub fn time_left(&self) -> f64 {
        self.length - self.elapsed
    }

    /// `kit` is the one that it began with, here and below.
    pub fn playing<'k>(&self, kit: &'k Kit) -> &'k Move {
        kit.move_of(self.id, self.difficulty)
    }

    pub fn step<'k>(&self, kit: &'k Kit) -> &'k Step {
        &self.playing(kit).steps[usize::from(self.step)]
    }

    /// Goes to the start of the step at `place`, and shows its clip. False if there is none.
    pub fn enter_step(&mut self, kit: &Kit, place: u8, cue: &mut Cue) -> bool {
        let Some(step) = self.playing(kit).steps.get(usize::from(place)) else { return false };
        (self.step, self.beats_done, self.elapsed) = (place, 0, 0.0);
        self.length = step.seconds(self.travel.metres);
        match step.look {
            Some(_) if step.wind_up == Some(WindUp::Releases) && !self.keeps_facing => {}
            Some(look) if step.restarts => cue.restart(look),
            Some(look) => cue.show(look),
            None => {}
        }
        true
    }

    /// Ends the step here. Its beats that are still to come are then all due.
    pub fn cut_step(&mut self) {
        (self.length, self.travel.metres, self.is_sweeping) = (self.elapsed, 0.0, false);
        self.playhead.cut_window();
    }

    /// A step that lasts as long as its travel ends with it.
    pub fn end_travel(&mut self, kit: &Kit) {
        self.travel.metres = 0.0;
        if matches!(self.step(kit).length, Length::Travel(_)) {
            self.cut_step();
        }
    }

    /// The game delivers the cast that it was last offered.
    pub fn withhold(&mut self) {
        self.is_withheld |= self.offered.take().is_none();
    }

    /// Works out the attack's timeline afresh, from here on in `phase`.
    pub fn retime(&mut self, kit: &Kit, phase: Phase, clip_speed: f64) {
        let steps = &self.playing(kit).steps[usize::from(self.step)..];
        let place = (phase, self.elapsed, usize::from(self.beats_done));
        let length = |ahead, step: &Step| match ahead {
            0 => self.length,
            _ => step.seconds(self.travel.metres),
        };
        self.playhead.enter(phase, Move::time_ahead(steps, place, clip_speed, length));
    }

    /// The second of the step at which its next beat, or else its end, is due.
    pub(super) fn next_due(&self, step: &Step) -> f64 {
        step.beats
            .get(usize::from(self.beats_done))
            .map_or(self.length, |beat| beat.at * self.length)
    }
}
