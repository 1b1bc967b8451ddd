//! An attack, from its choice to its end.

use glam::DVec2;

use super::{Guard, Kit};
use crate::Difficulty;
use crate::attack::{Ledger, Phase, Playhead, ROUNDING, Timeline, select};
use crate::patrol::{Event, Hit, Pose, Shot, State, Strike, StrikeKind, World};

/// Keeps a time inside the frame that it ends, whatever the rounding.
const INSIDE_FRAME: f64 = 1e-6;

/// An attack that is being played.
#[derive(Debug, Clone)]
pub(super) struct AttackRun {
    /// The kit that it began with, so that a new table does not change it midway.
    pub kit: Kit,
    pub index: usize,
    /// Its attack, with the logic's `damage_mult` applied.
    pub strike: Strike,
    pub playhead: Playhead,
    /// The times in its animation at which the active frames begin and end.
    window: [f64; 2],
    pub resolved: Ledger<u64>,
    pub released: bool,
    /// For a lead: where its target was first seen in this attack, and when.
    pub first_seen: Option<(DVec2, f64)>,
}

impl AttackRun {
    /// `None` if the kit has no attack at `index`.
    pub fn new(kit: &Kit, index: usize, difficulty: Difficulty) -> Option<Self> {
        let (strike, clip) = (kit.logic.attacks.get(index)?, kit.reels.attacks.get(index)?);
        let [first, last] = strike.active_frames.map(usize::from);
        let window = [clip.start_of(first), clip.start_of(last.max(first) + 1)];
        let timeline =
            Timeline::of_clip(clip.length(), window[0], window[1], difficulty.reaction());
        let damage = (f64::from(strike.damage) * kit.logic.damage_mult).round() as u32;
        Some(Self {
            strike: Strike { damage, ..strike.clone() },
            kit: kit.clone(),
            index,
            playhead: Playhead::new(timeline),
            window,
            resolved: Ledger::default(),
            released: false,
            first_seen: None,
        })
    }

    pub fn phase(&self) -> Phase {
        self.playhead.phase()
    }

    /// Two for each phase that is behind it, and one more once its shot has left.
    pub fn reached(&self) -> usize {
        2 * self.phase() as usize + usize::from(self.released)
    }

    pub fn strike(&self) -> &Strike {
        &self.strike
    }

    pub fn next_phase(&mut self) -> Event {
        let id = self.strike.id.clone();
        match self.playhead.next_phase() {
            Some(Phase::Active) => Event::WindowOpened(id),
            Some(Phase::Recovery) => Event::WindowClosed(id),
            Some(_) => Event::StrikeStarted(id),
            None => Event::AttackFinished(id),
        }
    }

    /// Each phase shows its own frames, however difficulty has stretched it. So the hit box is live
    /// on exactly the active frames.
    pub fn pose(&self, take: u32) -> Pose {
        let clip = &self.kit.reels.attacks[self.index];
        let [opens, closes] = self.window;
        let (from, to) = match self.phase() {
            Phase::Telegraph => (0.0, 0.0),
            Phase::Windup => (0.0, opens),
            Phase::Active => (opens, closes),
            Phase::Recovery => (closes, clip.length()),
        };
        let time = from + (to - from) * self.playhead.progress() + ROUNDING;
        clip.pose(time.min(to - INSIDE_FRAME).max(from), take)
    }
}

impl Guard {
    /// Draws one of the attacks that are `usable` and off their own cooldown.
    pub(super) fn choose(&mut self, range: f64, usable: impl Fn(&Strike) -> bool) -> Option<usize> {
        let attacks =
            self.kit.logic.attacks.iter().enumerate().filter(|&(index, strike)| {
                usable(strike) && self.cooldowns.is_ready(index, self.now)
            });
        let bands: Vec<_> = attacks.map(|(index, strike)| (index, strike.band())).collect();
        select(bands.into_iter(), range, &mut self.rng)
    }

    pub(super) fn begin_attack(&mut self, index: usize, difficulty: Difficulty) {
        let Some(attack) = AttackRun::new(&self.kit, index, difficulty) else { return };
        let cooldown = self.kit.logic.attack_cooldown * difficulty.cadence();
        self.cooldowns.hold_attacks(self.now + cooldown);
        self.cooldowns.hold(index, self.now + attack.strike.cooldown);
        self.enter(State::Attack);
        self.events.push_back(Event::AttackStarted(attack.strike.id.clone()));
        self.attack = Some(attack);
    }

    /// Plays on, no farther than the end of the phase. Returns the seconds used.
    pub(super) fn play_attack(&mut self, world: &mut World) -> f64 {
        let Some(mut attack) = self.attack.take() else {
            self.resume(world);
            return 0.0;
        };
        self.watch_target(&mut attack, world);
        let mut used = 0.0;
        if let Some(event) = self.deliver(&mut attack, world) {
            self.events.push_back(event);
        } else if !attack.playhead.phase_is_over() {
            let speed = if attack.kit.reels.attacks[attack.index].is_blank() {
                1.0
            } else {
                self.clip_speed
            };
            let played = attack.playhead.advance(self.unused * speed);
            used = if played < self.unused * speed { played / speed } else { self.unused };
        } else {
            let event = attack.next_phase();
            let is_over = matches!(event, Event::AttackFinished(_));
            self.events.push_back(event);
            if is_over {
                self.history.note(attack.index, attack.reached(), false);
                self.resume(world);
                return 0.0;
            }
        }
        self.attack = Some(attack);
        used
    }

    /// Ends the attack, if there is one, in `next`.
    pub(super) fn interrupt(&mut self, next: State) {
        self.break_off();
        self.enter(next);
    }

    /// Keeps how far its attack has got, for its puppets.
    pub(super) fn note_end(&mut self, is_cancelled: bool) {
        if let Some(attack) = &self.attack {
            self.history.note(attack.index, attack.reached(), is_cancelled);
        }
    }

    pub(super) fn break_off(&mut self) {
        self.note_end(true);
        let attack = self.attack.take();
        if let Some(attack) = attack.as_ref().filter(|attack| attack.phase() == Phase::Active) {
            self.events.push_back(Event::WindowClosed(attack.strike().id.clone()));
        }
        self.events.extend(attack.map(|attack| Event::AttackCancelled(attack.strike().id.clone())));
    }

    /// The next thing that the open window does: a contact, or the release of its shot.
    fn deliver(&mut self, attack: &mut AttackRun, world: &mut World) -> Option<Event> {
        if attack.phase() != Phase::Active {
            return None;
        }
        let (strike, tile) = (&attack.strike, self.kit.tile);
        if strike.kind == StrikeKind::Melee {
            let hit_box = self.in_front(strike.hit_box, 1.0);
            let mut inside = world.targets.iter().filter(|it| hit_box.overlaps(it.bounds));
            let target = inside.find(|target| attack.resolved.claim(target.id))?;
            let position = target.bounds.nearest(self.centre());
            return Some(Event::Contact(Hit::of(strike, tile, target.id, position, self.facing)));
        }
        if std::mem::replace(&mut attack.released, true) {
            return None;
        }
        let to = self.aim(attack, world);
        self.last_aim = to;
        Some(self.shot_at(strike, to))
    }

    pub(super) fn shot_at(&self, strike: &Strike, to: DVec2) -> Event {
        let mut shot = Shot::new(strike, self.kit.tile, self.centre(), to, self.facing);
        shot.is_harmless = self.is_puppet();
        Event::ShotReleased(Box::new(shot))
    }
}
