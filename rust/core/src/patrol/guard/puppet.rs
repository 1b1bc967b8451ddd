//! A guard that decides nothing, and does what a host's frames say.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::Guard;
use super::attack::AttackRun;
use crate::Difficulty;
use crate::attack::Phase;
use crate::combat::Health;
use crate::mirror::{History, Moment, Playback, Sender, decode, encode, millis, seconds};
use crate::patrol::{Event, State, StrikeKind, World};
use crate::stored::Refusal;

/// A frame's places are in this many parts of a pixel.
const FINENESS: f64 = 16.0;
/// Tiles. One that is this far off in the next frame has been put there.
const TELEPORT: f64 = 4.0;
/// More things than this are never due at once without an event among them.
const MOST_SLICES: u32 = 256;

#[derive(Debug, Clone, Default)]
pub(super) struct Puppet {
    pub playback: Playback<Frame>,
    /// How many of the host's attacks it has shown to their ends. `None` before its first frame.
    shown: Option<u8>,
    /// The host's take of the animation that it shows.
    take: Option<u8>,
    pub is_jumping: bool,
}

/// All that a puppet is told of a host's guard at one moment.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Frame {
    feet: IVec2,
    faces_left: bool,
    state: State,
    walking: bool,
    is_jumping: bool,
    death_finished: bool,
    health: u32,
    take: u8,
    clip_millis: u32,
    history: History,
    /// The place of its attack, how far that has got, and the 255ths of its phase.
    attack: Option<(u32, u8, u8)>,
    last_aim: IVec2,
}

impl Guard {
    /// Whether it only shows what a host's guard does.
    pub fn is_puppet(&self) -> bool {
        self.puppet.is_some()
    }

    /// As [`Fight::set_puppet`](crate::fight::Fight::set_puppet).
    pub fn set_puppet(&mut self, is_puppet: bool) {
        if is_puppet != self.is_puppet() {
            self.cancel_attack();
            self.puppet = is_puppet.then(Box::default);
        }
    }

    /// As [`Fight::puppet_state`](crate::fight::Fight::puppet_state).
    pub fn puppet_state(&self, seconds: f64) -> Vec<u8> {
        let attack = self.attack.as_ref().map(|attack| {
            (
                attack.index as u32,
                attack.reached() as u8,
                (attack.playhead.progress() * 255.0) as u8,
            )
        });
        let frame = Frame {
            feet: (self.bounds().feet() * FINENESS).round().as_ivec2(),
            faces_left: self.faces_left(),
            state: self.state,
            walking: self.walking,
            is_jumping: self.is_jumping(),
            death_finished: self.death_finished,
            health: self.health(),
            take: self.take as u8,
            clip_millis: millis(self.clip_time()),
            history: self.history,
            attack,
            last_aim: (self.last_aim * FINENESS).round().as_ivec2(),
        };
        encode(Sender::Guard, seconds, &frame)
    }

    /// As [`Fight::set_puppet_state`](crate::fight::Fight::set_puppet_state).
    pub fn set_puppet_state(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let (stamp, frame) = decode::<Frame>(Sender::Guard, bytes)?;
        if (frame.health == 0) != (frame.state == State::Dead) {
            return Err(Refusal::Impossible("a guard is both dead and alive"));
        }
        if let Some(puppet) = &mut self.puppet {
            puppet.playback.receive(stamp, frame);
        }
        Ok(())
    }

    /// Catches up with its host, as far as the next event.
    pub(super) fn follow_host(&mut self, world: &World) {
        // An empty one stands in, so that it is still known for a puppet.
        let Some(mut puppet) = self.puppet.as_deref_mut().map(std::mem::take) else { return };
        for _ in 0..MOST_SLICES {
            let Some(moment) = puppet.playback.moment().filter(|_| self.events.is_empty()) else {
                break;
            };
            let take = self.take;
            self.mirror_body(&moment);
            let has_acted = self.catch_up(&moment, &mut puppet.shown, world.difficulty);
            let is_new = puppet.take.replace(moment.frame.take) != Some(moment.frame.take);
            self.take = take.wrapping_add(is_new.into());
            self.mirror_clip(&moment);
            puppet.is_jumping = moment.frame.is_jumping;
            let is_engaged = !matches!(self.state, State::Patrol | State::Dead);
            self.target = self.pick_target(world).filter(|_| is_engaged).map(|target| target.id);
            if !has_acted && !puppet.playback.move_on() {
                break;
            }
        }
        if let Some(own) = &mut self.puppet {
            **own = puppet;
        }
    }

    fn mirror_body(&mut self, &Moment { frame, next, .. }: &Moment<Frame>) {
        let feet = place(frame.feet);
        let next =
            next.filter(|(next, _)| place(next.feet).distance(feet) < TELEPORT * self.kit.tile);
        let feet = next.map_or(feet, |(next, share)| feet.lerp(place(next.feet), share));
        self.teleport(feet - self.bounds().feet());
        self.facing = if frame.faces_left { -1.0 } else { 1.0 };
    }

    fn mirror_clip(&mut self, moment: &Moment<Frame>) {
        let (frame, played) = (moment.frame, seconds(moment.frame.clip_millis));
        let played = match moment.next.filter(|(next, _)| next.take == frame.take) {
            Some((next, share)) => played * (1.0 - share) + seconds(next.clip_millis) * share,
            None => played + moment.lead() * self.clip_speed,
        };
        (self.clip_mark, self.walking) = ((self.now, played), frame.walking);
    }

    /// Does the next thing that the host has done. False if there is none.
    fn catch_up(
        &mut self,
        moment: &Moment<Frame>,
        shown: &mut Option<u8>,
        difficulty: Difficulty,
    ) -> bool {
        let (frame, before) = (moment.frame, self.health());
        let points = i64::from(frame.health);
        self.health = Health::given([points, self.health.max().max(points)]);
        if frame.health < before && shown.is_some() {
            self.events.push_back(Event::Damaged(before - frame.health));
            return true;
        }
        let shown = shown.get_or_insert(frame.history.count());
        if let Some(ended) = frame.history.next_after(shown) {
            if !self.mirror_attack(frame, ended.place(), ended.reached.into(), difficulty) {
                *shown = shown.wrapping_add(1);
                match self.attack.take_if(|_| !ended.is_cancelled()) {
                    Some(attack) => self.events.push_back(Event::AttackFinished(attack.strike.id)),
                    None => self.break_off(),
                }
            }
            return true;
        }
        let Some((index, reached, part)) = frame.attack else { return self.mirror_state(moment) };
        let has_acted = self.mirror_attack(frame, index as usize, reached.into(), difficulty);
        if let Some(AttackRun { playhead, .. }) = self.attack.as_mut().filter(|_| !has_acted) {
            let length = playhead.timeline().duration(playhead.phase());
            let ahead = (f64::from(part) / 255.0 - playhead.progress()) * length + moment.lead();
            playhead.advance(ahead.max(0.0));
        }
        has_acted
    }

    /// Takes the attack at `index` one thing nearer to `reached`. False if it is there.
    fn mirror_attack(
        &mut self,
        frame: &Frame,
        index: usize,
        reached: usize,
        difficulty: Difficulty,
    ) -> bool {
        let Some(mut attack) = self.attack.take_if(|attack| attack.index == index) else {
            self.break_off();
            self.begin_attack(index, difficulty);
            return self.attack.is_some();
        };
        let is_short = attack.reached() < reached;
        let shoots = attack.strike.kind != StrikeKind::Melee && !attack.released;
        let event = match attack.phase() {
            Phase::Active if is_short && shoots => {
                attack.released = true;
                Some(self.shot_at(&attack.strike, place(frame.last_aim)))
            }
            Phase::Recovery => None,
            _ => is_short.then(|| attack.next_phase()),
        };
        let has_acted = event.is_some();
        self.events.extend(event);
        self.attack = Some(attack);
        has_acted
    }

    fn mirror_state(&mut self, moment: &Moment<Frame>) -> bool {
        let frame = moment.frame;
        self.break_off();
        if self.state != frame.state {
            self.enter(frame.state);
            self.events.extend((frame.state == State::Dead).then_some(Event::Died));
        }
        let is_over = frame.state == State::Dead
            && (frame.death_finished || self.death_finished || moment.is_host_gone());
        if !std::mem::replace(&mut self.death_finished, is_over) && is_over {
            self.events.push_back(Event::DeathFinished);
        }
        !self.events.is_empty()
    }
}

fn place(parts: IVec2) -> DVec2 {
    parts.as_dvec2() / FINENESS
}
