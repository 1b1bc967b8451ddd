//! What tables compile to. All that an enemy does on cue, from an attack to its death, is a move.

use serde::{Deserialize, Serialize};

use super::{Look, Playback, WindUp};
use crate::attack::{Phase, Timeline};
use crate::clips::{Clip, RootPath};
use crate::combat::State;

/// One of a kit's moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveId {
    /// That of the plan at this place.
    Attack(u32),
    /// That of the rule at this place.
    Rule(u32),
}

/// Steps that play in turn. There is at least one.
#[derive(Debug, Clone)]
pub struct Move {
    /// The state that a game sees. With `None` the enemy stays in its own, and goes back to what it
    /// was doing.
    pub state: Option<State>,
    pub steps: Vec<Step>,
    pub then: Then,
    pub watch: Watch,
}

/// What follows a move that has played to its end.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Then {
    Resume,
    Rest,
    Engage,
    /// The next rule that is for after an attack, and at last the loaf.
    Loaf,
    Die,
    LieDead,
}

/// What breaks a move off, beside hits and orders.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Watch {
    Nothing,
    /// Noticing a target.
    Noticing,
    /// Losing its target, or the target getting this far away while the enemy is unprovoked.
    Target {
        gives_up_beyond: f64,
    },
}

/// One clip, or one wait, and what happens meanwhile.
#[derive(Debug, Clone)]
pub struct Step {
    /// `None` leaves the clip that is playing.
    pub look: Option<Look>,
    /// False for a stand-in pose, which plays on if it is showing already.
    pub restarts: bool,
    /// Multiplies the speed of its clip.
    pub clip_rate: f64,
    pub wind_up: Option<WindUp>,
    pub length: Length,
    pub motion: Motion,
    /// In order of time.
    pub beats: Vec<Beat>,
    /// Multiplies the damage that the enemy takes.
    pub damage_taken: f64,
    /// The fractions between which hits do not stagger it, and do nothing at all.
    pub armor: Option<[f64; 2]>,
    pub invulnerable: Option<[f64; 2]>,
    /// The fraction until which a strike goes on turning to its target.
    pub tracks_until: f64,
    /// The travel in its clip, which moves the body.
    pub root_path: Option<RootPath>,
    /// Its kind's hit shape may turn or move in other ways than along the kind's travel.
    pub is_sampled: bool,
    /// A flyer comes down for it.
    pub is_grounded: bool,
    /// Other characters walk through it.
    pub takes_no_room: bool,
    /// A flyer reaches its height just as the step ends.
    pub takes_off: bool,
    /// It is free of floors and walls, and keeps its height but for its `climb`.
    pub is_airborne: bool,
    /// The height that it goes to, and the fractions between which it does.
    pub climb: Option<(f64, [f64; 2])>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Length {
    Seconds(f64),
    /// These seconds on a rig that plays at speed 1.
    Clip(f64),
    /// As long as its travel takes at this many metres a second.
    Travel(f64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Motion {
    /// It moves only as its beats say.
    Stand,
    /// It stands, and turns to its target.
    Face,
    Steer(Goal),
}

/// Where a step steers the enemy. Those that have somewhere to get to end on arrival.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    /// At the fast pace, to this many metres short of where it would attack from.
    Approach { gap: f64 },
    /// To this distance from the target, or sideways if it began about there.
    KeepDistance { distance: f64, speed: f64 },
    /// At a multiple of the fast pace, until the target is within `reach` and it may attack.
    Home { reach: f64, speed_mult: f64 },
    /// Away from the target, at a run.
    Flee,
    /// The way that it was walking, at a multiple of that speed.
    Onward { speed_mult: f64 },
}

/// Something that is done at one moment of a step.
#[derive(Debug, Clone, Copy)]
pub struct Beat {
    /// The fraction of the step.
    pub at: f64,
    pub action: Action,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    /// An attack goes into a phase.
    Enter(Phase),
    /// The game is asked whether it will deliver the attack's `tech` itself.
    OfferCast,
    /// The attack's own delivery, which the game may have taken over.
    Deliver(Delivery),
    /// The travel that was measured at the strike begins, and lasts until this fraction.
    SetOff { until: f64 },
    /// The travel is measured afresh, to where the target is now.
    AimTravel,
    /// It goes this many metres backwards, over the rest of the step.
    SpringBack(f64),
    /// It appears on clear floor about this far from its target.
    Warp(f64),
    /// The blast of the plan at this place goes off round it.
    Explode(u32),
    /// The kind's own window closes, though an event's may stay open.
    EndDelivery,
    /// The verb of the attack's event at `place` is done. It has until this fraction.
    Event { place: u8, until: f64 },
    /// The hit of the event at this place is over.
    EndHit(u8),
    /// The attack's follow-up at this place is tested.
    FollowUp(u8),
    /// Only so that a slice of time ends here.
    Nothing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Delivery {
    /// The hit shape is live, and is carried along any travel, until the window closes.
    Sweep,
    /// Its projectile leaves, or its technique is cast.
    Cast,
    /// A lob leaves, for this many metres to the left of the target. With any, one goes as far to
    /// the right.
    Lob {
        aside: f64,
    },
    Blast,
}

impl Move {
    pub fn new(state: State, steps: Vec<Step>, then: Then) -> Self {
        Self { state: Some(state), steps, then, watch: Watch::Nothing }
    }

    /// One step, after which the enemy goes on with what it was doing.
    pub fn aside(step: Step) -> Self {
        Self { state: None, steps: vec![step], then: Then::Resume, watch: Watch::Nothing }
    }

    /// The seconds that each phase has yet to last, for an attack that is in `phase` and `elapsed`
    /// into the first of `steps`, whose first `beats_done` beats are behind it. `length` gives a
    /// step's length by its place. A pause between two windows counts as part of one long window.
    pub fn time_ahead(
        steps: &[Step],
        (mut phase, mut elapsed, mut beats_done): (Phase, f64, usize),
        clip_speed: f64,
        length: impl Fn(usize, &Step) -> f64,
    ) -> Timeline {
        let mut ahead = Timeline::default();
        for (place, step) in steps.iter().enumerate() {
            let (length, rate) = (length(place, step), step.rate(clip_speed));
            let beats = step.beats.iter().skip(std::mem::take(&mut beats_done));
            let changes = beats.filter_map(|beat| match beat.action {
                Action::Enter(next) => Some((beat.at * length, next)),
                _ => None,
            });
            for (time, next) in changes.chain([(length, Phase::Telegraph)]) {
                *ahead.duration_mut(phase) += (time - elapsed).max(0.0) / rate;
                (phase, elapsed) = (phase.max(next), time.max(elapsed));
            }
            elapsed = 0.0;
        }
        ahead
    }
}

impl Step {
    /// A span that covers a whole step, to its very end.
    pub const WHOLE: [f64; 2] = [0.0, 1.0];

    /// It stands for `seconds`, in the clip that is playing.
    pub fn wait(seconds: f64) -> Self {
        Self {
            look: None,
            restarts: true,
            clip_rate: 1.0,
            wind_up: None,
            length: Length::Seconds(seconds),
            motion: Motion::Stand,
            beats: Vec::new(),
            damage_taken: 1.0,
            armor: None,
            invulnerable: None,
            tracks_until: 0.0,
            root_path: None,
            is_sampled: false,
            is_grounded: false,
            takes_no_room: false,
            takes_off: false,
            is_airborne: false,
            climb: None,
        }
    }

    /// It stands while `clip` plays once at `clip_rate`, or for `fallback` seconds in `stand_in`.
    pub fn play(clip: Option<Clip>, clip_rate: f64, stand_in: Look, fallback: f64) -> Self {
        let once = Look { clip, playback: Playback::Once };
        let length = clip.and_then(Clip::duration).map(|seconds| Length::Clip(seconds / clip_rate));
        Self {
            look: Some(if clip.is_some() { once } else { stand_in }),
            clip_rate,
            length: length.unwrap_or(Length::Seconds(fallback)),
            ..Self::wait(0.0)
        }
    }

    /// With one more beat, after any others of the same moment.
    pub fn with(mut self, at: f64, action: Action) -> Self {
        self.add(at, action);
        self
    }

    pub fn add(&mut self, at: f64, action: Action) {
        self.beats.insert(self.beats.partition_point(|beat| beat.at <= at), Beat { at, action });
    }

    pub fn steering(self, goal: Goal) -> Self {
        Self { motion: Motion::Steer(goal), ..self }
    }

    /// Its length in its own seconds, for an enemy that is to travel `metres`.
    pub fn seconds(&self, metres: f64) -> f64 {
        match self.length {
            Length::Seconds(seconds) | Length::Clip(seconds) => seconds,
            Length::Travel(speed) if metres > 0.0 => metres / speed,
            Length::Travel(_) => 0.0,
        }
    }

    /// How many of its own seconds pass in one of the enemy's.
    pub fn rate(&self, clip_speed: f64) -> f64 {
        if matches!(self.length, Length::Clip(_)) { clip_speed } else { 1.0 }
    }
}
