//! An attack, from its choice to its end.

use glam::DVec2;

use super::{Guard, Kit};
use crate::Difficulty;
use crate::attack::{Ledger, Phase, Playhead, ROUNDING, Timeline, select};
use crate::patrol::{Event, Hit, Pose, Shot, State, Strike, StrikeKind, World};

/// How far below an airborne target a lob looks for a floor to land on, in tiles.
const LOB_DROP: f64 = 8.0;
/// Keeps a time inside the frame that it ends, whatever the rounding.
const INSIDE_FRAME: f64 = 1e-6;

/// An attack that is being played.
#[derive(Debug, Clone)]
pub(super) struct AttackRun {
    /// The kit that it began with, so that a new table does not change it midway.
    kit: Kit,
    index: usize,
    /// Its attack, with the logic's `damage_mult` applied.
    strike: Strike,
    playhead: Playhead,
    /// The times in its animation at which the active frames begin and end.
    window: [f64; 2],
    resolved: Ledger<u64>,
    released: bool,
}

impl AttackRun {
    pub fn phase(&self) -> Phase {
        self.playhead.phase()
    }

    pub fn strike(&self) -> &Strike {
        &self.strike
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
        let kit = self.kit.clone();
        let (strike, clip) = (&kit.logic.attacks[index], &kit.reels.attacks[index]);
        let [first, last] = strike.active_frames.map(usize::from);
        let window = [clip.start_of(first), clip.start_of(last.max(first) + 1)];
        let timeline =
            Timeline::of_clip(clip.length(), window[0], window[1], difficulty.reaction());

        self.cooldowns.hold_attacks(self.now + kit.logic.attack_cooldown * difficulty.cadence());
        self.cooldowns.hold(index, self.now + strike.cooldown);
        self.enter(State::Attack);
        self.events.push_back(Event::AttackStarted(strike.id.clone()));
        let damage = (f64::from(strike.damage) * kit.logic.damage_mult).round() as u32;
        self.attack = Some(AttackRun {
            strike: Strike { damage, ..strike.clone() },
            kit,
            index,
            playhead: Playhead::new(timeline),
            window,
            resolved: Ledger::default(),
            released: false,
        });
    }

    /// Plays on, no farther than the end of the phase. Returns the seconds used.
    pub(super) fn play_attack(&mut self, world: &mut World) -> f64 {
        let Some(mut attack) = self.attack.take() else {
            self.resume(world);
            return 0.0;
        };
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
            let id = attack.strike().id.clone();
            match attack.playhead.next_phase() {
                Some(Phase::Active) => self.events.push_back(Event::WindowOpened(id)),
                Some(Phase::Recovery) => self.events.push_back(Event::WindowClosed(id)),
                Some(_) => self.events.push_back(Event::StrikeStarted(id)),
                None => {
                    self.events.push_back(Event::AttackFinished(id));
                    self.resume(world);
                    return 0.0;
                }
            }
        }
        self.attack = Some(attack);
        used
    }

    /// Ends the attack, if there is one, in `next`.
    pub(super) fn interrupt(&mut self, next: State) {
        let attack = self.attack.take();
        if let Some(attack) = attack.as_ref().filter(|attack| attack.phase() == Phase::Active) {
            self.events.push_back(Event::WindowClosed(attack.strike().id.clone()));
        }
        self.events.extend(attack.map(|attack| Event::AttackCancelled(attack.strike().id.clone())));
        self.enter(next);
    }

    /// The next thing that the open window does: a contact, or the release of its shot.
    fn deliver(&self, attack: &mut AttackRun, world: &mut World) -> Option<Event> {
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
        let to = match strike.kind {
            StrikeKind::Lob => self.landing(strike, world),
            _ => self.centre() + DVec2::X * self.facing * strike.max_range * tile,
        };
        let shot = Shot::new(strike, tile, self.centre(), to, self.facing);
        Some(Event::ShotReleased(Box::new(shot)))
    }

    /// Just above the floor under its target, as far as the attack's range allows.
    fn landing(&self, strike: &Strike, world: &mut World) -> DVec2 {
        let (x, range) = (self.centre().x, strike.max_range * self.kit.tile);
        let ahead = self.bounds().moved(DVec2::X * self.facing * range);
        let aim = self.target.and_then(|id| world.target(id)).map_or(ahead, |it| it.bounds);
        let reach = range + aim.size().x / 2.0;
        let above = aim.centre().with_x(aim.centre().x.max(x - reach).min(x + reach));
        let floor = world.terrain.floor(above, aim.size().y / 2.0 + LOB_DROP * self.kit.tile);
        above.with_y(floor.map_or(aim.max.y, |floor| floor.point.y) - 1.0)
    }
}
