use super::attack_move::{self, Places};
use super::{Kit, Length, Look, Move};
use crate::attack::{Phase, ROUNDING, Timeline};
use crate::table::{Attack, Kind, Pace, Status, Table, Technique, TechniqueShape};
use crate::{Difficulty, HitArc};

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
    /// One for each difficulty.
    moves: [Move; 3],
    places: Places,
    clip_length: Length,
    missing_clips: Vec<String>,
}

/// What an attack shows at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Showing {
    /// The clip. Where the rig lacks one, the telegraph pose stands in.
    pub look: Look,
    /// How far it has played, in the clip's own seconds.
    pub time: f64,
}

impl Plan {
    pub(super) fn new(attack: &Attack, kit: &Kit, table: &Table) -> Self {
        let preset = &kit.preset;
        let technique = attack
            .tech
            .as_ref()
            .filter(|_| !attack.kind.travels())
            .and_then(|name| table.techniques.get(name));
        let status = (attack.status.as_ref())
            .or(technique.and_then(|technique| technique.status.as_ref()))
            .or(preset.projectile_status.as_ref().filter(|_| attack.kind == Kind::Projectile));
        let main_token = &attack.clip_tokens()
            [attack.windup_clips.len() + usize::from(attack.kind == Kind::Charge)];
        let main_clip = kit.clip(main_token).and_then(|clip| clip.duration());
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
            moves: Difficulty::ALL.map(|tier| attack_move::compile(attack, technique, kit, tier)),
            places: Places::of(attack, kit),
            clip_length: main_clip
                .map_or(Length::Seconds(kit.entry.fsm.attack_fallback_duration), Length::Clip),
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
        let (steps, metres) = (&self.move_on(difficulty).steps, self.travel(distance));
        Move::time_ahead(steps, (Phase::Telegraph, 0.0, 0), clip_speed, |_, step| {
            step.seconds(metres)
        })
    }

    /// The seconds that the attack clip lasts, which `windup_frac` and `damage_end_frac` divide.
    pub fn clip_seconds(&self, clip_speed: f64) -> f64 {
        match self.clip_length {
            Length::Clip(seconds) => seconds / (clip_speed * self.attack.animation_speed),
            Length::Seconds(seconds) | Length::Travel(seconds) => seconds,
        }
    }

    /// What the rig shows `time` seconds into `timeline`, which was made with this `clip_speed`.
    pub fn showing(&self, timeline: &Timeline, clip_speed: f64, time: f64) -> Showing {
        let (mut showing, mut start) = (Showing { look: Look::default(), time }, 0.0);
        for (place, step) in self.move_on(Difficulty::Normal).steps.iter().enumerate() {
            let time_in_clip = (time - start).max(0.0) * clip_speed * step.clip_rate;
            showing = Showing { look: step.look.unwrap_or(showing.look), time: time_in_clip };
            start = match step.length {
                _ if place + 1 == self.places.strike => timeline.telegraph,
                Length::Travel(_) => start + timeline.active,
                _ => start + step.seconds(0.0) / step.rate(clip_speed),
            };
            if time < start - ROUNDING {
                break;
            }
        }
        showing
    }

    pub(crate) fn move_on(&self, difficulty: Difficulty) -> &Move {
        &self.moves[difficulty as usize]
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
}
