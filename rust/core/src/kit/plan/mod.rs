mod blows;

use serde::{Deserialize, Serialize};

use super::attack_move::{self, Places};
use super::conditions::tests_of_attack;
use super::hits::{Casting, HitVolume};
use super::{Action, Branch, Kit, Length, Look, Move, Test};
use crate::attack::{Phase, ROUNDING, Timeline};
use crate::table::{Aim, Attack, HitShape, Kind, Pace, Status, Table, Technique};
use crate::{Difficulty, HitArc};

const LONGEST_CHARGE: f64 = 8.0;
/// Metres that a lunge goes past where the target stood.
const LUNGE_OVERSHOOT: f64 = 0.5;

/// One attack as one kind of enemy performs it: the table's row, set against stats and real clips.
#[derive(Debug)]
pub struct Plan {
    attack: Attack,
    /// What a save knows it by, and the `id` and `model_id` of its enemy.
    key: u32,
    owner: [String; 2],
    /// Its `tech` comes first.
    castings: Vec<Casting>,
    /// One for each event, and one for each follow-up.
    hit_volumes: Vec<Option<HitVolume>>,
    follow_ups: Vec<Option<Branch>>,
    tests: Vec<Test>,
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
    /// The place of the phase that is shown while it plays.
    interlude: Option<u8>,
}

/// Which part of an attack a blow comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// Its kind, or its `tech`.
    Kind,
    /// The `hit` of the event at this place.
    Event(u8),
    /// The casting at this place.
    Cast(u16),
}

/// When things happen in one attack, in seconds from its start.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Schedule {
    /// When each of its [`clip_tokens`](Attack::clip_tokens) begins and ends. The first begins
    /// with the strike.
    pub clips: Vec<[f64; 2]>,
    /// When each window opens and closes.
    pub windows: Vec<[f64; 2]>,
    /// For each event, when each of its pulses begins and ends.
    pub events: Vec<Vec<[f64; 2]>>,
    /// When each follow-up is tested.
    pub follow_ups: Vec<f64>,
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
    pub(super) fn new(attack: &Attack, key: u32, kit: &Kit, table: &Table) -> Self {
        let preset = &kit.preset;
        let technique = attack
            .tech
            .as_ref()
            .filter(|_| !attack.kind.travels())
            .and_then(|name| table.techniques.get(name));
        let status = (attack.status.as_ref())
            .or(technique.and_then(|technique| technique.status.as_ref()))
            .or(preset.projectile_status.as_ref().filter(|_| attack.kind == Kind::Projectile));
        let main_clip =
            kit.clip(&attack.clip_tokens()[attack.main_clip()]).and_then(|clip| clip.duration());
        let longest_charge = attack.max_range.min(kit.speed(Pace::Fast) * LONGEST_CHARGE);
        Self {
            attack: attack.clone(),
            key,
            owner: [kit.stats.id.clone(), kit.stats.model_id.clone()],
            castings: Casting::all_of(attack, table),
            hit_volumes: attack
                .events
                .iter()
                .map(|event| HitVolume::of(attack, event, kit))
                .collect(),
            follow_ups: attack
                .next
                .iter()
                .map(|it| Branch::new(kit, &it.attack, &it.when, it.chance))
                .collect(),
            tests: tests_of_attack(attack, kit),
            status: status.cloned(),
            attack_base: kit.stats.attack_base,
            charge_speed: kit.speed(Pace::Fast),
            is_rooted: kit.is_rooted(),
            spin: if attack.kind == Kind::Charge {
                attack.spin.unwrap_or(preset.spin)
            } else {
                0.0
            },
            moves: Difficulty::ALL
                .map(|tier| attack_move::compile(attack, technique, kit, tier, longest_charge)),
            places: Places::of(attack, kit),
            interlude: (kit.entry.traits.phases.iter().zip(0..u8::MAX))
                .find_map(|(phase, place)| phase.during.contains(&attack.id).then_some(place)),
            clip_length: (attack.duration.map(Length::Seconds).or(main_clip.map(Length::Clip)))
                .unwrap_or(Length::Seconds(kit.entry.fsm.attack_fallback_duration)),
            missing_clips: attack
                .clip_tokens()
                .into_iter()
                .filter(|token| kit.clip(token).is_none())
                .collect(),
        }
    }

    /// What a touch of the enemy's body counts as, if that hurts.
    pub(super) fn of_touch(kit: &Kit, table: &Table) -> Option<Self> {
        let damage = Some(kit.entry.traits.touch_damage).filter(|&damage| damage > 0)?;
        let attack = Attack {
            id: "touch".into(),
            kind: Kind::None,
            aim: Aim::Target,
            parryable: false,
            ..Attack::default()
        };
        Some(Self { attack_base: damage.into(), ..Self::new(&attack, 0, kit, table) })
    }

    /// The table's row.
    pub fn attack(&self) -> &Attack {
        &self.attack
    }

    /// The technique that it casts, if it names one that the table knows.
    pub fn technique(&self) -> Option<&Technique> {
        self.technique_of(Source::Kind).map(|(_, technique)| technique)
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
        self.damage_of(Source::Kind, scale)
    }

    /// The damage of the event at `place`, if it hits or casts.
    pub fn event_damage(&self, place: usize, scale: f64) -> Option<i64> {
        let verbs = &self.attack.events.get(place)?.verbs;
        (verbs.hit.is_some() || verbs.cast.is_some())
            .then(|| self.damage_of(Source::Event(place as u8), scale))
    }

    /// The farthest from the enemy that the `hit` of the event at `place` gets.
    pub fn event_reach(&self, place: usize) -> Option<f64> {
        let hit = self.hit_volumes.get(place)?.as_ref()?;
        Some(hit.shape.reach() + hit.origin.z)
    }

    /// The bones that its hits follow, and for which its rig has no path. An arc stands in.
    pub fn missing_bones(&self) -> impl Iterator<Item = &str> {
        let lacking = self
            .attack
            .events
            .iter()
            .zip(&self.hit_volumes)
            .filter(|(_, it)| it.as_ref().is_some_and(|it| it.blade.is_none()));
        lacking.filter_map(|(event, _)| {
            event.verbs.hit.as_ref().filter(|hit| hit.shape == HitShape::Bone)?.bone.as_deref()
        })
    }

    /// Whether it has a telegraph when it follows another attack.
    pub fn warns_as_follow_up(&self) -> bool {
        !self.attack.inherits_telegraph
            && self.attack.telegraph_hold.is_some_and(|seconds| seconds > 0.0)
    }

    /// The shape that hits: at the enemy, swept along its travel, or round a shot or a landing.
    pub fn arc(&self) -> HitArc {
        match (self.bolt(), self.attack.kind) {
            (Some((_, radius)), _) => HitArc::circle(radius),
            (None, Kind::MeleeArc | Kind::Charge) if self.technique().is_none() => HitArc {
                reach: self.attack.hit_reach,
                half_angle_deg: self.attack.hit_half_angle_deg,
            },
            (None, _) => HitArc::circle(self.attack.hit_reach),
        }
    }

    /// How far its straight shots fly, if it has any.
    pub fn shot_range(&self) -> Option<f64> {
        self.bolt().map(|_| self.range_of(Source::Kind))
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
            Kind::MeleeArc | Kind::Projectile | Kind::Lob | Kind::None | Kind::Burst => 0.0,
        };
        wanted.min(attack.max_travel.unwrap_or(f64::INFINITY))
    }

    /// The attack's phases, on a rig that plays at `clip_speed`. Only a charge's window depends on
    /// the `distance` to the target, and a hit, a wall or a ledge may cut that one short. With several
    /// windows, `active` lasts from the first's opening to the last's close.
    pub fn timeline(&self, difficulty: Difficulty, clip_speed: f64, distance: f64) -> Timeline {
        let (steps, metres) = (&self.move_on(difficulty).steps, self.travel(distance));
        Move::time_ahead(steps, (Phase::Telegraph, 0.0, 0), clip_speed, |_, step| {
            step.seconds(metres)
        })
    }

    /// When each of its clips, windows, events and follow-ups comes, as [`timeline`](Self::timeline)
    /// has it. As a follow-up with no telegraph, it starts at its first clip.
    pub fn schedule(&self, difficulty: Difficulty, clip_speed: f64, distance: f64) -> Schedule {
        let (events, follow_ups) =
            (vec![Vec::new(); self.attack.events.len()], vec![0.0; self.attack.next.len()]);
        let (mut schedule, mut start, mut opened) =
            (Schedule { events, follow_ups, ..Schedule::default() }, 0.0, None);
        for (place, step) in self.move_on(difficulty).steps.iter().enumerate() {
            let seconds = step.seconds(self.travel(distance)) / step.rate(clip_speed);
            let time = |at: f64| start + at * seconds;
            schedule.clips.extend((place >= self.places.strike).then_some([start, time(1.0)]));
            for beat in &step.beats {
                match beat.action {
                    Action::Enter(Phase::Active) => opened = Some(time(beat.at)),
                    Action::Enter(_) => {
                        schedule.windows.extend(opened.take().map(|opened| [opened, time(beat.at)]))
                    }
                    Action::Event { place, until } => {
                        schedule.events[usize::from(place)].push([time(beat.at), time(until)])
                    }
                    Action::FollowUp(place) => {
                        schedule.follow_ups[usize::from(place)] = time(beat.at)
                    }
                    _ => {}
                }
            }
            start += seconds;
        }
        schedule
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
            let progress =
                ((time - start) / (timeline.telegraph - start).max(ROUNDING)).clamp(0.0, 1.0);
            let wound = step.wind_up.map(|it| it.clip_time(time_in_clip, showing.time, progress));
            showing = Showing {
                look: step.look.unwrap_or(showing.look),
                time: wound.unwrap_or(time_in_clip),
            };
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
}
