use super::{Kit, Look, Playback};
use crate::attack::Timeline;
use crate::clips::Clip;
use crate::table::{Attack, Kind, Pace, Status, Table, Technique, TechniqueShape};
use crate::{Difficulty, HitArc};

/// Seconds that a windup, recovery, `st` or `ed` clip lasts when the rig lacks it.
pub(crate) const MISSING_SEGMENT: f64 = 0.4;
const LONGEST_CHARGE: f64 = 8.0;
/// Metres that a lunge goes past where the target stood.
const LUNGE_OVERSHOOT: f64 = 0.5;

/// One attack as one kind of enemy performs it: the table's row, set against stats and real clips.
#[derive(Debug)]
pub struct Plan {
    attack: Attack,
    technique: Option<Technique>,
    status: Option<Status>,
    attack_base: f64,
    charge_speed: f64,
    is_rooted: bool,
    spin: f64,
    hold_seconds: f64,
    hold: Look,
    rise: Option<Part>,
    /// The windup clips, then a charge's `st`.
    before: Vec<Part>,
    /// The attack clip, or a charge's `lp`.
    main: Part,
    /// A charge's `ed`, then the recovery clip.
    after: Vec<Part>,
    missing_clips: Vec<String>,
}

#[derive(Debug, Clone, Copy)]
struct Part {
    clip: Option<Clip>,
    fallback: f64,
}

impl Part {
    fn seconds(&self, speed: f64) -> f64 {
        self.clip.and_then(Clip::duration).map_or(self.fallback, |length| length / speed)
    }
}

/// What an attack shows at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Showing {
    /// The clip. Where the rig lacks one, the telegraph pose stands in.
    pub look: Look,
    /// How far it has played, in the clip's own seconds.
    pub time: f64,
    /// Counts the clips of the attack, so that a change is seen even between two of the same.
    pub(crate) part: usize,
    /// 0 in the attack clip, 1 in the clip after it, and so on. `None` before it.
    pub(crate) past_main: Option<usize>,
}

impl Plan {
    pub(super) fn new(attack: &Attack, kit: &Kit, table: &Table) -> Self {
        let (fsm, preset) = (&kit.entry.fsm, &kit.preset);
        let part = |token: &String| Part { clip: kit.clip(token), fallback: MISSING_SEGMENT };
        let mut before: Vec<Part> = attack.clip_tokens().iter().map(part).collect();
        let main_index = attack.windup_clips.len() + usize::from(attack.kind == Kind::Charge);
        let after = before.split_off(main_index + 1);
        let main = Part { fallback: fsm.attack_fallback_duration, ..before.remove(main_index) };

        let technique = attack
            .tech
            .as_ref()
            .filter(|_| !attack.kind.travels())
            .and_then(|name| table.techniques.get(name));
        let status = (attack.status.as_ref())
            .or(technique.and_then(|technique| technique.status.as_ref()))
            .or(preset.projectile_status.as_ref().filter(|_| attack.kind == Kind::Projectile));
        let hold = preset.telegraph.hold_clip.as_ref().map(|token| kit.look(token, Playback::Loop));
        Self {
            attack: attack.clone(),
            technique: technique.cloned(),
            status: status.cloned(),
            attack_base: kit.stats.attack_base,
            charge_speed: kit.speed(Pace::Fast),
            is_rooted: kit.is_rooted(),
            spin: if attack.kind == Kind::Charge {
                attack.spin.unwrap_or(preset.spin)
            } else {
                0.0
            },
            hold_seconds: attack.telegraph_hold.unwrap_or(fsm.telegraph_hold),
            hold: hold.filter(|look| look.clip.is_some()).unwrap_or(kit.poses.idle),
            rise: preset.telegraph.rise_clip.as_ref().map(part),
            before,
            main,
            after,
            missing_clips: attack
                .clip_tokens()
                .into_iter()
                .filter(|token| kit.clip(token).is_none())
                .collect(),
        }
    }

    /// The table's row.
    pub fn attack(&self) -> &Attack {
        &self.attack
    }

    /// The technique that it casts, if it names one that the table knows.
    pub fn technique(&self) -> Option<&Technique> {
        self.technique.as_ref()
    }

    /// The status that a landed hit may inflict: the row's, its technique's or its preset's.
    pub fn status(&self) -> Option<&Status> {
        self.status.as_ref()
    }

    /// The tokens of its clips that the rig lacks.
    pub fn missing_clips(&self) -> &[String] {
        &self.missing_clips
    }

    /// The damage of a hit, by an enemy whose `damage_scale` is `scale`.
    pub fn damage(&self, scale: f64) -> i64 {
        (self.attack_base * self.attack.damage_mult * scale).round() as i64
    }

    /// The shape that hits: at the enemy, swept along its travel, or round a shot or a landing.
    pub fn arc(&self) -> HitArc {
        match (self.bolt(), self.attack.kind) {
            (Some((_, radius)), _) => HitArc::circle(radius),
            (None, Kind::MeleeArc | Kind::Charge) if self.technique.is_none() => HitArc {
                reach: self.attack.hit_reach,
                half_angle_deg: self.attack.hit_half_angle_deg,
            },
            (None, _) => HitArc::circle(self.attack.hit_reach),
        }
    }

    /// How far its straight shots fly, if it has any.
    pub fn shot_range(&self) -> Option<f64> {
        self.bolt().map(|_| self.attack.hit_reach.max(1.0))
    }

    /// The metres that the enemy sets out to travel, at a target `distance` away.
    pub fn travel(&self, distance: f64) -> f64 {
        let attack = &self.attack;
        let wanted = match attack.kind {
            _ if self.is_rooted => 0.0,
            Kind::Charge => {
                let budget = attack
                    .overshoot
                    .map_or(attack.max_range, |past| attack.max_range.min(distance + past));
                budget.min(self.charge_speed * LONGEST_CHARGE)
            }
            Kind::Lunge => attack.max_range.min(distance + LUNGE_OVERSHOOT),
            Kind::Leap => distance,
            Kind::MeleeArc | Kind::Projectile | Kind::Lob => 0.0,
        };
        wanted.min(attack.max_travel.unwrap_or(f64::INFINITY))
    }

    /// The attack's phases, on a rig that plays at `clip_speed`. Only a charge's window depends on
    /// the `distance` to the target, and a hit, a wall or a ledge may cut that one short.
    pub fn timeline(&self, difficulty: Difficulty, clip_speed: f64, distance: f64) -> Timeline {
        let (attack, speed) = (&self.attack, clip_speed * self.attack.animation_speed);
        let total = |parts: &[Part]| parts.iter().map(|part| part.seconds(speed)).sum::<f64>();
        let main = if attack.kind == Kind::Charge {
            let travel = self.travel(distance);
            Timeline {
                active: if travel > 0.0 { travel / self.charge_speed } else { 0.0 },
                ..Timeline::default()
            }
        } else {
            let length = self.main.seconds(speed);
            Timeline::of_clip(
                length,
                attack.windup_frac * length,
                attack.damage_end_frac * length,
                difficulty.reaction(),
            )
        };
        Timeline {
            telegraph: self.rise_seconds(clip_speed) + self.hold_seconds * difficulty.reaction(),
            windup: total(&self.before) + main.windup,
            active: main.active,
            recovery: main.recovery + total(&self.after),
        }
    }

    /// The seconds that the attack clip lasts, which `windup_frac` and `damage_end_frac` divide.
    pub fn clip_seconds(&self, clip_speed: f64) -> f64 {
        self.main.seconds(clip_speed * self.attack.animation_speed)
    }

    /// What the rig shows `time` seconds into `timeline`, which was made with this `clip_speed`.
    pub fn showing(&self, timeline: &Timeline, clip_speed: f64, time: f64) -> Showing {
        let speed = clip_speed * self.attack.animation_speed;
        let once = |part: &Part, speed| {
            (Look { clip: part.clip, playback: Playback::Once }, part.seconds(speed), speed)
        };
        let main = match self.attack.kind {
            Kind::Charge => {
                (Look { clip: self.main.clip, playback: Playback::Loop }, timeline.active, speed)
            }
            _ => once(&self.main, speed),
        };
        let hold = (self.hold, timeline.telegraph - self.rise_seconds(clip_speed), clip_speed);
        let parts = (self.rise.iter().map(|part| once(part, clip_speed)))
            .chain([hold])
            .chain(self.before.iter().map(|part| once(part, speed)))
            .chain([main])
            .chain(self.after.iter().map(|part| once(part, speed)));

        let main_index = usize::from(self.rise.is_some()) + 1 + self.before.len();
        let mut showing = Showing { look: self.hold, time, part: 0, past_main: None };
        let mut time = time;
        for (part, (look, seconds, speed)) in parts.enumerate() {
            let look = if look.clip.is_some() { look } else { self.hold };
            showing = Showing {
                look,
                time: time.max(0.0) * speed,
                part,
                past_main: part.checked_sub(main_index),
            };
            time -= seconds;
            if time < -1e-9 {
                break;
            }
        }
        showing
    }

    /// Degrees a second that the model rolls while the window is open.
    pub(crate) fn spin(&self) -> f64 {
        self.spin
    }

    /// The speed and radius of its straight shots.
    pub(crate) fn bolt(&self) -> Option<(f64, f64)> {
        match &self.technique {
            Some(technique) => (technique.shape == TechniqueShape::Bolts)
                .then_some((technique.speed, technique.radius)),
            None => (self.attack.kind == Kind::Projectile)
                .then_some((self.attack.projectile_speed, self.attack.projectile_radius)),
        }
    }

    fn rise_seconds(&self, clip_speed: f64) -> f64 {
        self.rise.map_or(0.0, |part| part.seconds(clip_speed))
    }
}
